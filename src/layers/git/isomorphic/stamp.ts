import type { Identity } from "../../../services/git.ts";

/** Who and when, as commits and reflogs write it. `date` is the value of a `GIT_*_DATE` variable. */
export function stamp({ name, email }: Identity, date: string | undefined): string {
  const clean = (text: string) => text.replace(/[<>\n]/g, "");
  return `${clean(name)} <${clean(email)}> ${moment(date)}`;
}

function moment(date: string | undefined): string {
  const internal = /^@?(\d+ [+-]\d{4})$/.exec(date ?? "")?.[1];
  if (internal !== undefined) return internal;
  const time = date ? new Date(date) : new Date();
  if (Number.isNaN(time.getTime())) throw new Error(`"${date}" is not a date`);
  const zone = /(Z|[+-]\d\d:?\d\d)$/.exec(date ?? "")?.[1]?.replace("Z", "+0000").replace(":", "");
  return `${Math.floor(time.getTime() / 1000)} ${zone ?? localZone(time)}`;
}

function localZone(time: Date): string {
  const minutes = Math.abs(time.getTimezoneOffset());
  const digits = String(Math.floor(minutes / 60) * 100 + minutes % 60).padStart(4, "0");
  return `${time.getTimezoneOffset() > 0 ? "-" : "+"}${digits}`;
}
