import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { indexableTasks, indexTasks } from "../../app/tasks/index.ts";
import { indexVersion } from "../../domain/reports/index_record.ts";
import { Workspace } from "../../services/workspace.ts";
import { describe } from "../describe.ts";
import { reads } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { printJson, printLines } from "../output.ts";

export const taskIndex = Command.make("task-index", reads, (input) =>
  Effect.gen(function* () {
    const tasks = yield* indexableTasks({ full: input.json });
    const { project } = yield* Workspace;
    yield* input.json
      ? printJson(yield* indexTasks(tasks))
      : printLines([`${tasks.length} tasks indexed (${indexVersion(project.layout)})`]);
  }).pipe(inProject(input))).pipe(
    describe("Index every task for other programs, with a hash of its files", "harness task-index --json"),
  );
