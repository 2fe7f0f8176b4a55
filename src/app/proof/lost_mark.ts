import * as Effect from "effect/Effect";
import { isLocal } from "../../domain/project/layout.ts";
import { shellLine } from "../../domain/shell.ts";
import { RECORD_FORMAT } from "../../domain/tasks/audit.ts";
import { FILE, type Flaw } from "../../domain/tasks/files.ts";
import { commandFor } from "../../domain/tasks/location.ts";
import { pathIn, type Task } from "../../domain/tasks/task.ts";
import { Git } from "../../services/git.ts";
import { Workspace } from "../../services/workspace.ts";

const lost = (how: string, fix: string): Flaw => ({
  code: "records-missing",
  file: FILE.index,
  line: 0,
  message: `This was a task of harness, ${how}, and its mark and its records are gone`,
  fix,
});

/** For a task that passes for another tool's, if history shows that it was ours. */
export const markInHistory = Effect.fnUntraced(function* (task: Task) {
  if (task.marked || isLocal(task.folder)) return undefined;
  const git = yield* Git;
  const sha = yield* git.lastHolding(pathIn(task, FILE.index), RECORD_FORMAT);
  if (sha === undefined) return undefined;
  const files = [FILE.index, FILE.events, FILE.evidence].map((file) => ({ sha, path: pathIn(task, file) }));
  const texts = yield* git.filesAt(files);
  const held = files.filter((_, index) => texts[index] !== undefined).map(({ path }) => path);
  return lost(`as commit ${sha.slice(0, 8)} shows`, `git restore --source=${sha.slice(0, 12)} -- ${shellLine(held)}`);
});

/** The same where there need be no commit: only harness makes a local task, or makes a task the active one. */
export const markOnMachine = Effect.fnUntraced(function* (task: Task) {
  const uncommitted = !(yield* Workspace).project.settings.commit;
  if (task.marked || !(isLocal(task.folder) || (uncommitted && task.active))) return undefined;
  return lost("as this work tree knows", `${commandFor(task, "task-start")}  # or restore its files from a backup`);
});
