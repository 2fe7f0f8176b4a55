import * as Effect from "effect/Effect";
import { deciding, reading } from "../../domain/errors.ts";
import { findCandidate, setCandidate } from "../../domain/lessons/candidates.ts";
import { followUpName, planFollowUp, refusalOfFollowUp } from "../../domain/lessons/sediment.ts";
import { deskFor } from "../../domain/lifecycle/edit.ts";
import { escapeText, plain } from "../../domain/markdown/inline.ts";
import { LESSON_PRESET } from "../../domain/presets/bundle.ts";
import { taskValues, templateOf } from "../../domain/presets/furnish.ts";
import { fill } from "../../domain/presets/values.ts";
import { isLocal } from "../../domain/project/layout.ts";
import { rereadTask } from "../../domain/tasks/read_task.ts";
import { withOnlyLf } from "../../domain/text.ts";
import { Scanner } from "../../services/scanner.ts";
import { Store } from "../../services/store.ts";
import type { WriteOptions } from "../desk.ts";
import { openPreset } from "../presets/open.ts";
import { openTaskDesk, refusalOfTombstone, wrapUpAll } from "../tasks/change_task.ts";
import { draftNewTask, orderTask } from "../tasks/create.ts";

const openCandidate = Effect.fnUntraced(function* (reference: string, typed: string) {
  const task = yield* (yield* Scanner).task(reference);
  const row = yield* deciding(() => refusalOfTombstone(task) ?? findCandidate(task, typed));
  yield* deciding(() => refusalOfFollowUp(task, row));
  return { task, row };
});

/** Makes the follow-up task and names it in the candidate's row, in one commit. */
export const sedimentLesson = Effect.fn("sedimentLesson")(
  function* (reference: string, typed: string, title: string | undefined, options: WriteOptions) {
    const store = yield* Store;
    yield* store.settle;
    // A preset may have to ask a person, which is never done under the lock. So the candidate is read twice.
    const seen = yield* openCandidate(reference, typed);
    const from = yield* openPreset(LESSON_PRESET);
    const order = yield* orderTask({
      id: followUpName(seen.task, seen.row),
      title: title ?? (plain(seen.row.title) || undefined),
      budget: "standard",
      longRunning: true,
      local: isLocal(seen.task.folder),
      preset: LESSON_PRESET,
    });

    const transaction = yield* store.begin(options);
    const { task: source, row } = yield* openCandidate(seen.task.folder, seen.row.id);
    const desk = yield* openTaskDesk(source);
    const { location } = yield* draftNewTask(desk, order);
    const { prompt, tasks: [, task], change } = yield* reading(() => {
      const task = rereadTask(desk.project.layout, desk.draft, location);
      const file = from.preset.entrypoints.newTask?.templates.prompt;
      const template = file ? templateOf(from, file, desk.project.locale) : "";
      const instructions = fill(template, taskValues(desk, { from, inputs: {}, task }), escapeText);
      const prompt = planFollowUp(deskFor(desk, task), source, row, withOnlyLf(instructions).trim());
      setCandidate(desk, row.id, { followUpTask: escapeText(task.id) });
      const subject = `chore(harness): record lesson sedimentation ${row.id}`;
      return { prompt, ...wrapUpAll(desk, [source, task], () => subject) };
    });
    return { source, row, task, prompt, outcome: yield* transaction.apply(change) };
  },
  Effect.scoped,
);
