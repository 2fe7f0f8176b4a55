const two = (value: number): string => String(value).padStart(2, "0");

/** The local date, as in a task's folder name. */
export const dateOf = (now: Date): string => `${now.getFullYear()}-${two(now.getMonth() + 1)}-${two(now.getDate())}`;

/** UTC, to the minute, as in a log row. */
export const timestampOf = (now: Date): string => now.toISOString().slice(0, 16).replace("T", " ");

/** `YYYYMMDDHHMM`, for ids. */
export const compactTimeOf = (now: Date): string => timestampOf(now).replace(/\D/g, "");

export function isRealDate(text: string): boolean {
  const date = new Date(`${text}T00:00:00Z`);
  return !Number.isNaN(date.getTime()) && date.toISOString().startsWith(`${text}T`);
}

/** Whether this is a time in UTC as records hold it. Only such times are in order when they are sorted as text. */
export const isInstant = (text: string): boolean =>
  /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?Z$/.test(text);
