// All that chooses what is shown lives in the address, after the #.
import { update } from "./state.ts";

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export function currentRoute() {
  const [path = "", query] = location.hash.replace(/^#\/?/, "").split("?");
  const [view = "", subject = ""] = path.split("/").map(decoded);
  return { view, subject, query: new URLSearchParams(query) };
}

export function linkTo(view: string, subject = "", query: Readonly<Record<string, string>> = {}): string {
  const search = String(new URLSearchParams(Object.entries(query).filter(([, value]) => value !== "")));
  return `#/${view}${subject && `/${encodeURIComponent(subject)}`}${search && `?${search}`}`;
}

export const go = (link: string): void => void (location.hash = link);

export function linkWith(change: Readonly<Record<string, string>>): string {
  const { view, subject, query } = currentRoute();
  return linkTo(view, subject, { ...Object.fromEntries(query), ...change });
}

/** Changes the query without adding a step to the history. */
export function setQuery(change: Readonly<Record<string, string>>): void {
  history.replaceState(null, "", linkWith(change));
  update({});
}
