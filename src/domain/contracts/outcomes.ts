// Matches a report's cases with the tests that a contract or a run names.
import { confine } from "../project/paths.ts";
import { splitTest } from "./items.ts";
import { looksLikeFile, type ReportedCase, type TestOutcome } from "./junit.ts";

/** Where a run took place, and what its test files say. Paths are from the repository's root. */
export interface Where {
  readonly absoluteRoot: string;
  /** Those of the run and of its report. A runner names files from one of these, or from a folder above. */
  readonly folders: ReadonlyArray<string>;
  /** The words of the command. */
  readonly words: ReadonlyArray<string>;
  readonly isFile: (file: string) => boolean;
  readonly sourceOf: (file: string) => string;
}

/** A case that has no `names` is the file itself, as runners report one that does not load. */
type Placed = Omit<ReportedCase, "module">;

/** Finds the file that a runner means by a path. The deepest folder that has it wins. */
function fileFinder({ absoluteRoot, folders, isFile }: Where): (path: string) => string | undefined {
  const above = folders.map((folder) => folder.split("/").filter(Boolean))
    .flatMap((parts) => parts.map((_, index) => parts.slice(0, index + 1)));
  const bases = [...above.sort((a, b) => b.length - a.length), []];
  const find = (given: string): string | undefined => {
    const path = given.replaceAll("\\", "/").replace(/^file:\/\//, "");
    const up = (/^(?:\.\.\/)*/.exec(path)?.[0].length ?? 0) / 3;
    const candidates = path.startsWith(`${absoluteRoot}/`)
      ? [path.slice(absoluteRoot.length + 1)]
      : path.startsWith("/")
      ? []
      : bases.filter((base) => base.length >= up)
        .map((base) => [...base.slice(0, base.length - up), path.slice(up * 3)].join("/"));
    return candidates.map((candidate) => confine(candidate)).find((file) => file && isFile(file));
  };
  const known = new Map<string, string | undefined>();
  return (path) => known.getOrInsertComputed(path, find);
}

/** The case with its file from the repository's root; `undefined` if it is of a file that is not there. */
function place(one: ReportedCase, find: (path: string) => string | undefined): Placed | undefined {
  const parts = one.module?.split(".") ?? [];
  for (let length = looksLikeFile(one.module) ? 0 : parts.length; length > 0; length--) {
    const file = find(`${parts.slice(0, length).join("/")}.py`);
    if (file) return { ...one, file, names: one.title === one.module ? [] : [...parts.slice(length), one.title] };
  }
  const file = one.file && find(one.file);
  const itself = one.names.length === 1 && looksLikeFile(one.title) ? find(one.title) : undefined;
  if (itself !== undefined && itself === (file ?? itself)) return { ...one, file: itself, names: [] };
  return file ? { ...one, file } : one.file === undefined && one.module === undefined ? one : undefined;
}

/** The cases that a name picks: those that it names in full, or else those that it names in part. */
function called(cases: ReadonlyArray<Placed>, name: string): ReadonlyArray<Placed> {
  const wanted = name.split(/::| > /);
  const isAt = ({ names }: Placed, start: number): boolean =>
    // A name with no parameters stands for all of them.
    wanted.every((part, index) =>
      [names[start + index], names[start + index]?.replace(/^([^[]*)\[.*\]$/, "$1")].includes(part)
    );
  const whole = cases.filter((one) => one.title === name && one.names.length === 1 || isAt(one, 0));
  return whole.length > 0
    ? whole
    : cases.filter((one) => one.title === name || one.names.some((_, start) => isAt(one, start)));
}

function outcomeOf(cases: ReadonlyArray<Placed>): TestOutcome | undefined {
  // Of two cases that cannot be told apart, the skipped one may be the one that is meant.
  const skipped = new Set(cases.filter(({ outcome }) => outcome === "skipped").map(({ names }) => names.join("\0")));
  const found = cases.map(({ outcome, names }) =>
    outcome === "passed" && skipped.has(names.join("\0")) ? "skipped" : outcome
  );
  return (["failed", "broken", "passed", "skipped"] as const).find((one) => found.includes(one));
}

/** What a report says of each of `tests`. Those that it does not mention are left out. */
export function outcomesOf(
  cases: ReadonlyArray<ReportedCase>,
  tests: ReadonlyArray<string>,
  where: Where,
): Record<string, TestOutcome> {
  const find = fileFinder(where);
  const byFile = Map.groupBy(cases.flatMap((one) => place(one, find) ?? []), ({ file }) => file);
  const sources = new Map<string, string>();
  const quotes = (file: string, { title }: Placed): boolean => {
    const source = sources.getOrInsertComputed(file, () => where.sourceOf(file).replace(/\\(["'`\\])/g, "$1"));
    return ['"', "'", "`"].some((mark) => source.includes(mark + title + mark));
  };
  const commanded = where.words.filter(looksLikeFile).flatMap((word) => find(word) ?? []);
  // With no file given, a case is that file's which quotes its name, and a file that the command names comes first.
  const isIn = (file: string, one: Placed): boolean =>
    quotes(file, one) && (commanded.includes(file) || !commanded.some((other) => quotes(other, one)));

  const outcomes: Record<string, TestOutcome> = {};
  for (const [file, group] of Map.groupBy(tests, (test) => splitTest(test)[0])) {
    const own = byFile.get(file) ?? byFile.get(undefined)?.filter((one) => isIn(file, one)) ?? [];
    const unloaded = own.some(({ names, outcome }) => names.length === 0 && ["failed", "broken"].includes(outcome));
    for (const test of group) {
      const [, name] = splitTest(test);
      const outcome = unloaded ? "broken" : outcomeOf(name === undefined ? own : called(own, name));
      if (outcome !== undefined) outcomes[test] = outcome;
    }
  }
  return outcomes;
}
