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
