// Paths that a document names, once they or the document itself have moved.
import type { Move } from "../changes/change.ts";
import { layoutV1 } from "../project/layout.ts";
import { follow, nearestOf, parentOf } from "../project/paths.ts";

/** Where a path is after the move. */
export type Relocate = (path: string) => string;

/** Of several moves that hold a path, the deepest decides. */
export function relocating(moves: ReadonlyArray<Move>): Relocate {
  const destinations = new Map(moves.map(({ from, to }) => [from, to]));
  return (path) => {
    const from = nearestOf(destinations, path);
    return from === undefined ? path : destinations.get(from) + path.slice(from.length);
  };
}

function linkTo(folder: string, path: string): string {
  const [from = [], to = []] = [folder, path].map((one) => one.split("/").filter(Boolean));
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  return [...from.slice(shared).map(() => ".."), ...to.slice(shared)].join("/") || ".";
}

const LINK = /(?<=\]\()[^\s()#:/<][^\s()#:]*(?=[\s)#])/;
/** It may follow `./` and no other folder, since then it is part of an address or of another project's path. */
const FROM_ROOT = new RegExp(
  `(?<=(?:^|[^\\w/.-])(?:\\./)?)(?:${layoutV1.harnessRoot}/[\\w./-]*[\\w-]|\\${layoutV1.manifest})`,
  "g",
);
const REFERENCE = new RegExp(`(${LINK.source})|${FROM_ROOT.source}`, "g");

/** Rewrites paths from the project's root, and relative links to what `exists`, in a file that goes from place to place. */
export function withMovedReferences(
  text: string,
  { from, to }: Move,
  relocate: Relocate,
  exists: (path: string) => boolean,
): string {
  return text.replace(REFERENCE, (found: string, link: string | undefined) => {
    const target = link && follow(parentOf(from), link);
    if (!target || !exists(target.replaceAll("%20", " "))) return found.replace(FROM_ROOT, (path) => relocate(path));
    const now = relocate(target);
    return follow(parentOf(to), found) === now ? found : linkTo(parentOf(to), now) + (found.endsWith("/") ? "/" : "");
  });
}
