// A declared path that names nothing may be a file that is yet to be written, so it is a warning and no fault.
import { ifReadable } from "../errors.ts";
import { confine, joinPath } from "../project/paths.ts";
import type { Reader } from "../project/reader.ts";
import { suggest } from "../suggest.ts";

/** The path with its first unknown name put right, if a name in that folder is near it. */
function nearest(reader: Reader, names: ReadonlyArray<string>): string | undefined {
  const at = names.findIndex((_, index) => reader.kind(joinPath(...names.slice(0, index + 1))) === undefined);
  const [near] = suggest(names[at] ?? "", reader.list(joinPath(...names.slice(0, at))), ({ name }) => name);
  return near && joinPath(...names.with(at, near.name));
}

/** What there is to say of `scope.owned_paths`. A path that the task has deleted is among the `changed`. */
export function doubtsAboutOwned(
  reader: Reader,
  declared: ReadonlyArray<string>,
  changed: ReadonlyArray<string>,
): Array<string> {
  const doubts: Array<string> = [];
  for (const path of declared) {
    const doubt = (text: string): number => doubts.push(`scope.owned_paths: ${path} ${text}`);
    const up = /^(?:\.\.\/)*/.exec(path)?.[0] ?? "";
    const plain = confine(path.slice(up.length));
    if (plain === undefined) {
      doubt("does not count from the project's folder");
      continue;
    }
    const whole = up + plain;
    if (changed.some((one) => `${one}/`.startsWith(`${whole}/`))) continue;
    ifReadable(() => {
      // Of a pattern, only the folder that it starts in can be looked for.
      const fixed = reader.kind(whole) ? whole : whole.replace(/(?:^|\/)[^/*?]*[*?].*/s, "");
      if (reader.kind(fixed) !== undefined) return;
      const near = nearest(reader, fixed.split("/"));
      doubt(`names nothing that is there${near ? `. Did you mean ${near}${whole.slice(fixed.length)}?` : ""}`);
    });
  }
  return doubts;
}
