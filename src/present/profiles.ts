import { oneLine } from "../domain/markdown/inline.ts";
import type { Matches, Profile, Requirement, Resolution, Step } from "../domain/profiles/profile.ts";
import { shellWord } from "../domain/shell.ts";
import { firstFew } from "../domain/text.ts";

const PATHS_SHOWN = 3;

export function resolutionLine({ profile, by, file, binding }: Resolution): string {
  const why = {
    "flag": "as asked",
    "project": `chosen in ${file}`,
    "target": `bound to ${binding?.folder} in ${file}`,
    "worktree": `bound to another work tree of this repository in ${file}`,
    "user-default": `the default in ${file}`,
    "default": "the default",
  }[by];
  return `Profile: ${profile.name} (${why})`;
}

/** A labelled line under a check or review, or none if there is nothing to say. */
const detail = (label: string, value: string): Array<string> =>
  value.trim() === "" ? [] : [`  ${label}: ${value.trim().replace(/\r?\n/g, "\n    ")}`];

const ruleLines = ({ requiredWhen, appliesWhen }: Step): Array<string> => [
  ...detail("required when", requiredWhen.join(" ")),
  ...detail("suggested when", appliesWhen.join(" ")),
];

export const stepLines = ({ checks, reviews }: Profile, whole: boolean): Array<string> => [
  ...checks.flatMap((check) => [
    `check ${check.name}: ${oneLine(check.purpose)}`,
    ...detail("command", check.commandTemplate),
    ...detail("run from", check.runFrom === "target" ? "" : check.runFrom),
    ...detail("run by", check.agentShouldRunDirectly ? "" : "a person, not the agent"),
    ...detail("fill in", check.requiredInputs.join(", ")),
    ...ruleLines(check),
    ...check.notes.flatMap((note) => detail("note", note)),
  ]),
  ...reviews.flatMap((review) => [
    `review ${review.name}: ${oneLine(review.purpose)}`,
    ...detail("backend", review.backend),
    ...detail("dispatch", review.dispatchHint),
    ...ruleLines(review),
    ...whole ? detail("instructions", review.instructions) : [],
  ]),
];

const matchLines = (level: string) => ({ kind, name, purpose, command, paths }: Requirement): Array<string> => [
  `${level} ${kind} ${name}: ${oneLine(purpose)}`,
  ...detail(kind === "check" ? "command" : "dispatch", command),
  `  for: ${firstFew(paths, PATHS_SHOWN, shellWord).join(" ")}`,
];

export const matchesLines = ({ required, suggested }: Matches): Array<string> => [
  ...required.flatMap(matchLines("required")),
  ...suggested.flatMap(matchLines("suggested")),
];
