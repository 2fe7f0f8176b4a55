// A task that harness took through some steps, to be copied under other names.
import { baseName, withoutTarget } from "../src/domain/project/paths.ts";
import type { Files } from "./history.ts";
import type { Argv, Machine } from "./machine.ts";
import type { Prose } from "./prose.ts";

const TITLE = "Title of the model";

export interface Model {
  readonly id: string;
  readonly folder: string;
  /** By their paths in the folder. */
  readonly files: Files;
  /** What the task added to shared tables such as the ledger, by their paths in the project. */
  readonly rows: Files;
}

/** Creates a task with these flags, takes its `steps`, notes what they wrote, and takes them back. */
export function modelOf(machine: Machine, harness: Argv, cwd: string, flags: Argv, steps: (id: string) => void): Model {
  const start = machine.git(cwd, "rev-parse", "HEAD");
  const { task }: { task: { id: string; path: string } } = JSON.parse(
    machine.run({ argv: [...harness, "new-task", "model", "--title", TITLE, ...flags], cwd }).stdout,
  );
  steps(task.id);
  const folder = withoutTarget(task.path);
  const [files, rows] = [new Map<string, string>(), new Map<string, string>()];
  for (const path of machine.git(cwd, "diff", "--name-only", start).split("\n")) {
    const text = Deno.readTextFileSync(`${cwd}/${path}`);
    if (path.startsWith(`${folder}/`)) files.set(path.slice(folder.length + 1), text);
    else if (text.includes(folder)) {
      rows.set(
        path,
        text.split(/(?<=\n)/).filter((row) => row.includes(folder)).join(""),
      );
    }
  }
  machine.git(cwd, "reset", "--quiet", "--hard", start);
  machine.git(cwd, "clean", "--quiet", "-dfx");
  return { id: task.id, folder, files, rows };
}

/** The name of task `number` of so many, and how a text of the model reads for it. */
export function copyOf(model: Model, prose: Prose, number: number, tasks: number) {
  const day = new Date(Date.UTC(2025, 0, 1 + number * 500 / tasks)).toISOString().slice(0, 10);
  const [name, title] = [`${day}-${prose.slug()}-${number}`, prose.phrase()];
  const renamed = (text: string): string =>
    text.replaceAll(baseName(model.folder), name).replaceAll(TITLE, title).replaceAll("T-MODEL", `T-${number}`);
  return { name, renamed };
}

/** Adds a copy's rows to the shared tables in `files`, which begin as those in `cwd`. */
export function addRows(
  files: Map<string, string>,
  cwd: string,
  model: Model,
  renamed: (text: string) => string,
): void {
  for (const [path, rows] of model.rows) {
    files.set(path, (files.get(path) ?? Deno.readTextFileSync(`${cwd}/${path}`)) + renamed(rows));
  }
}
