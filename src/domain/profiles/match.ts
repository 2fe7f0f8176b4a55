import ignore from "ignore";
import type { Profile, Requirement } from "./profile.ts";

/** The spellings of a path that rules are tried on: from the top of the repository, from the project, and so on. */
export type Spellings = (path: string) => ReadonlyArray<string>;

/** The last rule that matches a path decides. Unlike in Git, `!` can take a file back out of a matched folder. */
export function matching(rules: ReadonlyArray<string>, paths: ReadonlyArray<string>, spell: Spellings): Array<string> {
  if (rules.length === 0) return [];
  const tests = rules.map((rule) => ({
    includes: !rule.startsWith("!"),
    pattern: ignore({ ignorecase: false, allowRelativePaths: true }).add(rule.replace(/^!/, "").replace(/^\.\//, "/")),
  }));
  return paths.filter((path) => {
    const spellings = spell(path);
    return tests.findLast(({ pattern }) => spellings.some((one) => pattern.ignores(one)))?.includes;
  });
}

/** The checks and reviews whose rules of one kind match any of the paths. */
export const calledFor = (
  { checks, reviews }: Profile,
  rules: "requiredWhen" | "appliesWhen",
  paths: ReadonlyArray<string>,
  spell: Spellings,
): Array<Requirement> =>
  [
    ...checks.map((step) => ({ kind: "check" as const, step, command: step.commandTemplate })),
    ...reviews.map((step) => ({ kind: "review" as const, step, command: step.dispatchHint })),
  ].map(({ kind, step, command }) => ({
    kind,
    name: step.name,
    purpose: step.purpose,
    command,
    paths: matching(step[rules], paths, spell),
  })).filter(({ paths }) => paths.length > 0);

/** Records know a check or review by its name alone, so those of one name are one requirement. */
export const merged = (requirements: ReadonlyArray<Requirement>): Array<Requirement> =>
  [...Map.groupBy(requirements, ({ kind, name }) => `${kind} ${name}`).values()].map((same) =>
    same.reduce((all, one) => ({ ...all, paths: [...new Set([...all.paths, ...one.paths])] }))
  );
