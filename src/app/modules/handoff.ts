// A worker hands its task over, and the coordinator takes it.
import * as Effect from "effect/Effect";
import { deciding, reading, Refused } from "../../domain/errors.ts";
import type { Note } from "../../domain/lifecycle/edit.ts";
import { checkChanges, judgedPaths } from "../../domain/modules/check.ts";
import { planAcceptance, planHandoff } from "../../domain/modules/handoff.ts";
import { findModule } from "../../domain/modules/module.ts";
import { commandFor } from "../../domain/tasks/location.ts";
import { named } from "../../domain/text.ts";
import { Git } from "../../services/git.ts";
import type { WriteOptions } from "../desk.ts";
import { changeTask } from "../tasks/change_task.ts";
import { withModules } from "./desk.ts";
import { findBase } from "./survey.ts";

/** Refuses unless the work that is checked out here is committed, and within the module's scope. */
export const handOver = (reference: string | undefined, base: string | undefined, note: Note, options: WriteOptions) =>
  changeTask(
    reference,
    options,
    Effect.fnUntraced(function* (desk) {
      const { task: { id, module: key }, project: { layout, root } } = desk;
      if (key === null) {
        const hint = "Make a module's task with: harness start <name> --module <key>";
        return yield* new Refused({ code: "task-has-no-module", message: `${id} belongs to no module`, hint });
      }
      const { modules } = yield* withModules(desk);
      const module = yield* deciding(() => findModule(modules, key));
      const { name, sha } = yield* findBase(base);
      const work = yield* (yield* Git).branchWork(root, sha);
      if (work === undefined || work.branch === name) {
        const message = `A worker hands over a branch, and this is ${name} itself`;
        return yield* new Refused({ code: "handoff-on-base", message, hint: "Run it in the worker's worktree." });
      }
      const dirty = judgedPaths(layout, modules, module, work.uncommitted ?? []);
      if (dirty.length > 0) {
        const message = `A handoff names a commit, and these are not in one: ${named(dirty)}`;
        return yield* new Refused({ code: "handoff-uncommitted", message, hint: "Commit them, or remove them." });
      }
      const changed = judgedPaths(layout, modules, module, work.committed);
      const strays = checkChanges(layout, modules, module, new Map([[module.key, changed]]))
        .filter(({ level }) => level === "failure");
      if (strays[0] !== undefined) {
        const message = `This branch changed what is not ${key}'s: ${named(strays.map(({ file }) => file))}`;
        return yield* new Refused({ code: "module-out-of-scope", message, hint: strays[0].fix });
      }
      yield* reading(() => planHandoff(desk, work, changed.length, note));
    }),
    ({ id }) => `chore(harness): hand over task ${id}`,
  );

export const acceptHandoff = (reference: string | undefined, note: Note, options: WriteOptions) =>
  changeTask(
    reference,
    options,
    (desk) =>
      deciding(() =>
        desk.task.facts.progress.handoffPending ? planAcceptance(desk, note) : new Refused({
          code: "no-handoff",
          message: `${desk.task.id} has no handoff waiting`,
          hint: `Merge the worker's branch first. The worker hands over with: ${
            commandFor(desk.task, "module handoff")
          }`,
        })
      ),
    ({ id }) => `chore(harness): accept the handoff of task ${id}`,
  );
