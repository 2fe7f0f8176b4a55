// `start`: one command, and one commit, from nothing to a task that is being worked on.
import * as Effect from "effect/Effect";
import { reading } from "../../domain/errors.ts";
import type { NewTask } from "../../domain/lifecycle/create.ts";
import { deskFor, record } from "../../domain/lifecycle/edit.ts";
import { planStart } from "../../domain/lifecycle/work.ts";
import { keyOf } from "../../domain/modules/module.ts";
import { bareName, slugOf } from "../../domain/tasks/location.ts";
import { isOver } from "../../domain/tasks/materials.ts";
import { rereadTask } from "../../domain/tasks/read_task.ts";
import { Scanner } from "../../services/scanner.ts";
import { Store } from "../../services/store.ts";
import { openDesk, type WriteOptions } from "../desk.ts";
import { addNote, recordable } from "../records/notes.ts";
import { originOf, type TaskChanged, wrapUp } from "./change_task.ts";
import { draftNewTask, orderTask } from "./create.ts";
import { changeDependencies } from "../teams/depend.ts";

export const startNewTask = Effect.fn("startNewTask")(
  function* (wanted: NewTask, context: string | undefined, options: WriteOptions) {
    const order = yield* orderTask({ ...wanted, unique: true });
    const transaction = yield* (yield* Store).begin({ ...options, ...wanted.local && { commits: false } });
    const blank = yield* openDesk;
    const { location, plan } = yield* draftNewTask(blank, order);
    const text = context === undefined ? undefined : yield* recordable("context", context);
    const origin = yield* originOf(location, transaction);
    const { task, change } = yield* reading(() => {
      const desk = deskFor(blank, rereadTask(blank.project.layout, blank.draft, location));
      planStart(desk, origin, {});
      if (plan !== undefined) record(desk, { type: "note", kind: "plan", text: plan });
      if (text !== undefined) record(desk, { type: "note", kind: "context", text });
      return wrapUp(desk, location, ({ id }) => `chore(harness): start task ${id}`);
    });
    return { task, outcome: yield* transaction.apply(change) } satisfies TaskChanged;
  },
  Effect.scoped,
);

/** With no budget, the task is simple unless its preset asks for more. */
type StartWish = Omit<NewTask, "budget" | "anyBudget"> & { readonly budget?: NewTask["budget"] | undefined };

/** Starts a new task, unless the active one has that name and is still open: then that one goes on. */
export const startOrResume = Effect.fn("startOrResume")(
  function* ({ budget, ...wish }: StartWish, context: string | undefined, options: WriteOptions) {
    const wanted: NewTask = { ...wish, budget: budget ?? "simple", anyBudget: budget === undefined };
    yield* (yield* Store).settle;
    const active = yield* Effect.orElseSucceed((yield* Scanner).task(undefined), () => undefined);
    const same = active !== undefined && wanted.id !== undefined &&
      (wanted.module === undefined || keyOf(wanted.module) === keyOf(active.module ?? "")) &&
      [bareName(active.shortId), active.title].includes(slugOf(wanted.id) || wanted.id);
    if (!same || isOver(active) || active.facts.plan.tombstone !== null) {
      return { ...yield* startNewTask(wanted, context, options), resumed: false };
    }
    const add = wanted.dependsOn ?? [];
    const rewired = add.length > 0 ? yield* changeDependencies(active.folder, { add }, options) : undefined;
    let task = rewired?.task ?? active;
    for (const [kind, text] of [["plan", wanted.plan], ["context", context]] as const) {
      if (text !== undefined && !options.dryRun) ({ task } = yield* addNote(active.folder, kind, text));
    }
    const outcome = rewired?.outcome ?? { moves: [], files: [], commits: [], reason: "no-changes" as const };
    return { task, outcome, resumed: true };
  },
);
