import { isWithin, parentOf } from "./paths.ts";
import type { EntryKind, Reader } from "./reader.ts";

/** Whether a path is of that kind and is reached through no link. `known` and its parents are real folders already. */
export function isReal(reader: Reader, path: string, kind: EntryKind, known: string): boolean {
  const parent = parentOf(path);
  return (isWithin(known, parent) || isReal(reader, parent, "folder", known)) && reader.kind(path) === kind;
}
