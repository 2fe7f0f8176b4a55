// `task-resolve`: choosing between the states that a merge left in one task.
import * as Effect from "effect/Effect";
import { deciding, reading, Refused } from "../../domain/errors.ts";
import { deskFor, log, type Note, setState } from "../../domain/lifecycle/edit.ts";
import { tidyTask } from "../../domain/merging/task_files.ts";
import { publishPending } from "../../domain/records/pending.ts";
import { commandFor } from "../../domain/tasks/location.ts";
import { isOver } from "../../domain/tasks/materials.ts";
import { rereadTask } from "../../domain/tasks/read_task.ts";
import type { State } from "../../domain/tasks/state.ts";
import type { Task } from "../../domain/tasks/task.ts";
import { Scanner } from "../../services/scanner.ts";
import { Store } from "../../services/store.ts";
import { openDesk, type WriteOptions } from "../desk.ts";
import { committableNote, refusalOfDamage, type TaskChanged, wrapUp } from "./change_task.ts";
import { backToWork } from "./lifecycle.ts";

/** Only a state that some branch reached can be chosen, or this would be a way round the gate. */
function refusalOfChoice(task: Task, state: State): Refused | undefined {
  const { rivals } = task.facts.progress.state;
  if (rivals === undefined) {
    const message = `${task.id} has one state, ${task.state}, so there is nothing to choose`;
    return new Refused({ code: "no-state-conflict", message, hint: commandFor(task, "next") });
  }
  return rivals.includes(state) ? undefined : new Refused({
    code: "state-not-offered",
    message: `No branch left ${task.id} ${state}`,
    hint: `Give --state ${rivals.join(" or ")}.`,
  });
}

export const resolveState = Effect.fn("resolveState")(
  function* (reference: string | undefined, state: State, typed: Note, options: WriteOptions) {
    const transaction = yield* (yield* Store).begin(options);
    const before = yield* (yield* Scanner).task(reference);
    const blank = yield* openDesk;
    yield* deciding(() => refusalOfChoice(before, state) ?? refusalOfDamage(before, "state-conflict"));
    const desk = yield* reading(() => {
      tidyTask(blank.draft, before, state);
      publishPending(blank.draft, before);
      return deskFor(blank, rereadTask(blank.project.layout, blank.draft, before));
    });
    // One branch's closing or confirmation cannot stand beside the other's unfinished work.
    const reopens = state !== "done" && isOver(desk.task);
    if (reopens || (state === "in_progress" && desk.task.confirmation !== null)) {
      yield* backToWork(reopens ? "task-reopen" : "task-start", {}, () => undefined)(desk, transaction);
    }
    const note = yield* committableNote(typed);
    const { task, change } = yield* reading(() => {
      setState(deskFor(blank, rereadTask(blank.project.layout, blank.draft, before)), state);
      log(desk, "task-resolve", { ...note, message: note.message ?? `Chose ${state} after a merge` });
      return wrapUp(desk, before, ({ id }) => `chore(harness): resolve task ${id} to ${state}`);
    });
    return { task, outcome: yield* transaction.apply(change) } satisfies TaskChanged;
  },
  Effect.scoped,
);
