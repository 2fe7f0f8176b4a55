// Ordering tasks, and giving a claimed one back.
import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { releaseTask } from "../../app/teams/claims.ts";
import { changeDependencies } from "../../app/teams/depend.ts";
import { releaseLine } from "../../present/teams.ts";
import { describe } from "../describe.ts";
import { common, repeated, task, toggle, writes } from "../flags.ts";
import { inProject, taskAndProject } from "../in_project.ts";
import { dependsOn } from "../new_task_flags.ts";
import { printJson, printLines } from "../output.ts";
import { presentChange, taskPresentation } from "../print/change.ts";

export const taskDepend = Command.make(
  "task-depend",
  { task, dependsOn, drop: repeated("drop", "A task that it need no longer wait for"), ...writes },
  Effect.fnUntraced(function* (typed) {
    const input = taskAndProject(typed);
    const changed = yield* changeDependencies(input.task, { add: input.dependsOn, drop: input.drop }, input).pipe(
      inProject(input),
    );
    const { id, facts: { plan: { dependsOn } } } = changed.task;
    yield* presentChange({
      ...taskPresentation("task-depend", input.json, changed, () => ({ dependsOn })),
      headline: `${id} depends on ${dependsOn.join(", ") || "nothing"}`,
      next: undefined,
    });
  }),
).pipe(describe(
  "Make a task wait for others, or no longer",
  "harness task-depend csv-export --depends-on fix-login",
  "harness task-depend csv-export --drop fix-login",
));

export const taskRelease = Command.make(
  "task-release",
  { task, force: toggle("force", "Even if another work tree holds the claim"), ...common },
  Effect.fnUntraced(function* (typed) {
    const input = taskAndProject(typed);
    const released = yield* releaseTask(input.task, input.force).pipe(inProject(input));
    const { task: { id }, hold } = released;
    yield* input.json
      ? printJson({ task: { id }, ready: hold === undefined, reason: hold?.reason ?? null })
      : printLines([releaseLine(released)]);
  }),
).pipe(describe("Give back a task that next --claim gave out", "harness task-release fix-login"));
