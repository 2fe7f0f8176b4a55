// A scope is a list of paths and globs, from the project's root. A folder stands for all that is in it.
import { matching } from "../profiles/match.ts";
import { isWithin } from "../project/paths.ts";
import type { Module } from "./module.ts";

export function pathsWithin(scope: ReadonlyArray<string>, paths: ReadonlyArray<string>): Set<string> {
  const patterns = scope.map((pattern) => pattern.replace(/^\.?\/+|^\.$/, "").replace(/(?<!\/)\/+$/, "") || "**");
  const inside = paths.filter((path) => !path.startsWith("../"));
  return new Set([
    ...matching(patterns.map((pattern) => `/${pattern}`), inside, (path) => [path]),
    // Brackets are also just the letters of a name, as in `app/[id]`.
    ...inside.filter((path) => patterns.some((pattern) => isWithin(path, pattern.replace(/\/\*\*$/, "")))),
  ]);
}

/** The entries of `inner`'s scope that `outer`'s takes in, and that neither calls shared. */
function enclosed(outer: Module, inner: Module): Array<string> {
  return inner.scope.filter((pattern) => {
    const sample = [pattern.replace(/(?<!\/)\/+$/, "").replace(/\*+|\?/g, "_")];
    const below = [...sample, `${sample[0]}/_`];
    return pathsWithin(outer.scope, below).size > 0 &&
      pathsWithin([...outer.shared, ...inner.shared], below).size === 0;
  });
}

/** Where two modules' scopes plainly meet. Globs that only cross show once a file is changed there. */
export const overlapOf = (a: Module, b: Module): Array<string> => [...new Set([...enclosed(a, b), ...enclosed(b, a)])];
