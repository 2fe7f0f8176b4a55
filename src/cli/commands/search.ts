import * as Argument from "effect/cli/Argument";
import * as Command from "effect/cli/Command";
import * as Flag from "effect/cli/Flag";
import * as Effect from "effect/Effect";
import { DEFAULT_LIMIT, searchProject } from "../../app/teams/search.ts";
import { hitLines, searchNotes } from "../../present/teams.ts";
import { describe } from "../describe.ts";
import { argument, onActiveTask, optional } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { printJson, printLines, printNotes } from "../output.ts";

const { target, noLocalFiles, json } = onActiveTask;

export const search = Command.make(
  "search",
  {
    words: argument("word", "What to find, in any case. A task or lesson must hold every word").pipe(
      Argument.atLeast(0),
    ),
    limit: optional(Flag.Int("limit"), `The most lines to show (default: ${DEFAULT_LIMIT})`),
    target,
    noLocalFiles,
    json,
  },
  Effect.fnUntraced(function* (input) {
    const found = yield* searchProject(input.words.join(" "), input.limit).pipe(inProject(input));
    if (input.json) return yield* printJson(found);
    yield* printLines(hitLines(found));
    yield* printNotes(searchNotes(found));
  }),
).pipe(describe(
  "Find words in task documents, notes and lessons",
  "harness search login timeout",
  "harness search 超时 --limit 5 --json",
));
