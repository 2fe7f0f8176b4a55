// The tools that write something down about a task.
import * as Effect from "effect/Effect";
import { classifyTask } from "../app/contracts/contract.ts";
import { FOR_REAL } from "../app/desk.ts";
import { addFinding, listFindings, moveFinding } from "../app/findings/findings.ts";
import { addLesson, decideLesson, listLessons } from "../app/lessons/lessons.ts";
import { addReview, promptForReview } from "../app/proof/reviews.ts";
import { syncTask } from "../app/proof/sync.ts";
import { addDecision, addNote } from "../app/records/notes.ts";
import {
  classifiedStep,
  findingLine,
  findingStep,
  lessonLine,
  lessonStep,
  reviewStep,
  syncedStep,
} from "../present/records.ts";
import { listed, needing, stepped } from "./answer.ts";
import type { InputOf } from "./tools.ts";

const NOTED = Effect.as({ lines: ["Noted."] });

export const RECORD_TOOLS = {
  "note": ({ task, kind, text }: InputOf<"note">) => NOTED(addNote(task, kind, text)),

  "decide": ({ task, text, specImpact }: InputOf<"decide">) =>
    NOTED(addDecision(task, { text, specImpact, specRefs: [] })),

  "review": Effect.fnUntraced(function* (input: InputOf<"review">) {
    const { name, disposition } = input;
    if (input.action === "prompt") return { lines: [(yield* promptForReview(input.task, name)).prompt] };
    const said = yield* needing(input, "backend", "reviewer", "summary");
    const { task, record, proof } = yield* addReview(input.task, { ...said, name, disposition, paths: [] });
    return stepped(reviewStep(task, record, proof));
  }),

  "finding": Effect.fnUntraced(function* (input: InputOf<"finding">) {
    const { action, severity, breaks: target } = input;
    if (action === "list") return listed((yield* listFindings(input.task, input.id)).map(findingLine));
    const { task, finding } = action === "add"
      ? yield* addFinding(input.task, { summary: (yield* needing(input, "text")).text, severity, target }, FOR_REAL)
      : yield* moveFinding(input.task, (yield* needing(input, "id")).id, action, { note: input.text }, FOR_REAL);
    return stepped(findingStep(task, finding, action));
  }),

  "lesson": Effect.fnUntraced(function* (input: InputOf<"lesson">) {
    const { action } = input;
    if (action === "list") return listed((yield* listLessons(input.task, undefined)).map(lessonLine));
    const { task, candidateId } = action === "add"
      ? yield* addLesson(input.task, (yield* needing(input, "text", "why")).text, input, FOR_REAL)
      : yield* decideLesson(input.task, (yield* needing(input, "id")).id, { ...input, decision: action }, FOR_REAL);
    return stepped(lessonStep(task, candidateId));
  }),

  "sync": ({ task }: InputOf<"sync">) =>
    Effect.map(syncTask(task, [], undefined, FOR_REAL), (synced) => stepped(syncedStep(synced))),

  "classify": ({ task, level, reason }: InputOf<"classify">) =>
    Effect.map(classifyTask(task, level, {}, reason, FOR_REAL), ({ task }) => stepped(classifiedStep(task, level))),
};
