// Runs one script on a copy of a draft, and puts what it gives back into that draft.
import * as Effect from "effect/Effect";
import { Draft } from "../../domain/changes/draft.ts";
import { reading } from "../../domain/errors.ts";
import type { Desk } from "../../domain/lifecycle/edit.ts";
import { contextOf, type Invocation } from "../../domain/presets/context.ts";
import { taskValues } from "../../domain/presets/furnish.ts";
import { reachOf, scopeOf, shownFolder, touches } from "../../domain/presets/reach.ts";
import { runtimeSource, runtimeTask } from "../../domain/presets/runtime.ts";
import { type Area, covers } from "../../domain/presets/scopes.ts";
import { denied, type ScriptWrite } from "../../domain/presets/script.ts";
import { isLocal } from "../../domain/project/layout.ts";
import { isWithin } from "../../domain/project/paths.ts";
import { FILE } from "../../domain/tasks/files.ts";
import { pathIn, type Task } from "../../domain/tasks/task.ts";
import { Sandbox } from "../../services/sandbox.ts";
import { Scanner } from "../../services/scanner.ts";

const ACTION_OUTPUT_BYTES = 128 * 1024;

/** The other tasks that a script may read. No task outside its `reads` is opened. */
const otherTasks = Effect.fnUntraced(function* ({ project }: Desk, own: Task, reads: ReadonlyArray<Area>) {
  const { taskRoots, releaseArchives } = project.layout;
  const roots = [...taskRoots.map(({ folder }) => folder), ...releaseArchives ? [releaseArchives] : []];
  const beyond = reads.filter(({ path }) => !isWithin(path, shownFolder(project.layout, own)));
  if (!roots.some((root) => touches(beyond, root))) return [];
  const only = (folder: string): boolean => !isLocal(folder) && touches(beyond, folder);
  const { tasks } = yield* (yield* Scanner).all({ full: true, only });
  return tasks.filter((task) => task.folder !== own.folder && covers(beyond, pathIn(task, FILE.plan)));
});

export interface Invoked {
  readonly status: string;
  /** Whether the status says that it did not succeed. Then nothing was put into the draft. */
  readonly failed: boolean;
  readonly writes: ReadonlyArray<ScriptWrite>;
}

export const invoke = Effect.fnUntraced(function* (desk: Desk, invocation: Invocation) {
  const { draft, project: { layout } } = desk;
  const { from, name, script, task, actionInputs } = invocation;
  const shown = shownFolder(layout, task);
  const reader = new Draft(draft);
  if (shown !== task.folder) reader.move(task.folder, shown);
  const { reads, writes } = reachOf(from.preset, script, layout, shown);
  const others = yield* otherTasks(desk, task, reads);
  const tasks = [...others.map((other) => runtimeTask(other, other.folder)), runtimeTask(task, shown)];
  const values = { ...taskValues(desk, invocation), evidenceBundle: task.facts.plan.evidenceBundle };

  const result = yield* (yield* Sandbox).run({
    files: from.files,
    entry: script.command,
    project: { reader, layout },
    reads: reads.map(scopeOf),
    writes: writes.map(scopeOf),
    context: (stage) => contextOf(invocation, layout, values, stage),
    runtime: ({ targetRoot }) => runtimeSource(tasks, targetRoot),
    ...actionInputs && { limits: { outputBytes: ACTION_OUTPUT_BYTES } },
  });
  // Such a file looked absent to the script, so what it meant to append would replace it.
  const unseen = result.writes.filter(({ inPlace, destination }) => inPlace && !covers(reads, destination));
  const blind = yield* reading(() => unseen.find(({ destination }) => reader.kind(destination) !== undefined));
  if (blind !== undefined) {
    return yield* denied("read", `${JSON.stringify(blind.destination)}, which it would overwrite`);
  }

  const isCheck = actionInputs === undefined && name === "check";
  const status = result.status || (isCheck ? "pass" : "ok");
  const failed = /^(fail(ed)?|blocked|error)$/i.test(status);
  const placed = result.writes.map((write) =>
    isWithin(write.destination, shown)
      ? { ...write, destination: task.folder + write.destination.slice(shown.length) }
      : write
  );
  if (!failed) { for (const { destination, bytes } of placed) draft.write(destination, bytes); }
  return { status, failed, writes: placed } satisfies Invoked;
});

/** What a script that did not succeed had to say: the start of a file that it gave back. */
export function reportOf({ writes }: Invoked): Array<string> {
  const report = writes.find(({ destination }) => /\.(md|txt)$/.test(destination)) ?? writes[0];
  const text = new TextDecoder().decode(report?.bytes.subarray(0, 2048));
  return text.replace(/[^\P{Cc}\n]/gu, "").split("\n").filter((line) => line.trim() !== "");
}
