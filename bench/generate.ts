// A project of any size. harness takes one model task to each stage, and the rest are filled-in copies of those.
import type { Locale } from "../src/domain/project/project.ts";
import { baseName, withoutTarget } from "../src/domain/project/paths.ts";
import { confirmSubject } from "../src/domain/tasks/confirmation.ts";
import { type Budget, FILE } from "../src/domain/tasks/files.ts";
import { commitAll, type Files } from "./history.ts";
import { type Argv, BenchError, type Machine } from "./machine.ts";
import { Prose } from "./prose.ts";
import { closed, confirmed, filled } from "./tasks.ts";

export interface Recipe {
  readonly layout: "v1" | "v2";
  readonly locale: Locale;
  readonly tasks: number;
  /** How many source files lie beside them. */
  readonly sources: number;
}

const STEPS = {
  planned: [],
  started: [["task-start"]],
  submitted: [
    ["task-start"],
    ["task-phase", "EXEC-01", "--state", "done", "--evidence", "present"],
    ["task-review", "--message", "Ready"],
  ],
} as const;

/** Of every ten tasks. */
const MIX: ReadonlyArray<{ budget: Budget; stage: keyof typeof STEPS; open: number; closed: number }> = [
  { budget: "standard", stage: "started", open: 1, closed: 0 },
  { budget: "simple", stage: "started", open: 1, closed: 0 },
  { budget: "simple", stage: "planned", open: 1, closed: 0 },
  { budget: "standard", stage: "submitted", open: 1, closed: 2 },
  { budget: "complex", stage: "submitted", open: 1, closed: 3 },
];

const TITLE = "Title of the model";

interface Model {
  readonly id: string;
  readonly folder: string;
  /** By their paths in the folder. */
  readonly files: Files;
  /** What the task added to shared tables such as the ledger, by their paths in the project. */
  readonly rows: Files;
}

/** Runs a task's first steps, notes what they wrote, and takes them back. */
function modelOf(machine: Machine, harness: Argv, cwd: string, budget: Budget, stage: keyof typeof STEPS): Model {
  const run = (...args: Argv): string => machine.run({ argv: [...harness, ...args], cwd }).stdout;
  const start = machine.git(cwd, "rev-parse", "HEAD");
  const { task }: { task: { id: string; path: string } } = JSON.parse(
    run("new-task", "model", "--budget", budget, "--title", TITLE),
  );
  for (const [command, ...rest] of STEPS[stage]) run(command, task.id, ...rest);
  const folder = withoutTarget(task.path);
  const [files, rows] = [new Map<string, string>(), new Map<string, string>()];
  for (const path of machine.git(cwd, "diff", "--name-only", start).split("\n")) {
    const text = Deno.readTextFileSync(`${cwd}/${path}`);
    if (path.startsWith(`${folder}/`)) files.set(path.slice(folder.length + 1), text);
    else rows.set(path, text.split(/(?<=\n)/).filter((line) => line.includes(folder)).join(""));
  }
  machine.git(cwd, "reset", "--quiet", "--hard", start);
  machine.git(cwd, "clean", "--quiet", "-dfx");
  return { id: task.id, folder, files, rows };
}

export async function generateProject(machine: Machine, harness: Argv, recipe: Recipe): Promise<string> {
  const cwd = machine.folder();
  const prose = new Prose(recipe.locale, recipe.tasks);
  machine.run({ argv: [...harness, "init", "--layout", recipe.layout, "--locale", recipe.locale], cwd });
  const models = MIX.flatMap(({ budget, stage, open, closed }) => {
    const model = modelOf(machine, harness, cwd, budget, stage);
    return Array.from({ length: open + closed }, (_, index) => ({ ...model, close: index >= open }));
  });

  const files = new Map<string, string>();
  const claims: Array<{ id: string; path: string; indexAt: (sha: string) => string }> = [];
  for (let number = 0; number < recipe.tasks;) {
    for (const model of models.slice(0, recipe.tasks - number)) {
      const day = new Date(Date.UTC(2025, 0, 1 + number * 500 / recipe.tasks)).toISOString().slice(0, 10);
      const [name, title] = [`${day}-${prose.slug()}-${number++}`, prose.phrase()];
      const renamed = (text: string): string => text.replaceAll(baseName(model.folder), name).replaceAll(TITLE, title);
      const folder = renamed(model.folder);
      for (const [file, text] of model.close ? closed(model.files) : model.files) {
        files.set(`${folder}/${file}`, filled(file, renamed(text), prose));
      }
      for (const [path, rows] of model.rows) {
        files.set(path, (files.get(path) ?? Deno.readTextFileSync(`${cwd}/${path}`)) + renamed(rows));
      }
      const path = `${folder}/${FILE.index}`;
      const indexAt = (sha: string): string => confirmed(files.get(path) ?? "", name, sha);
      if (model.close) claims.push({ id: renamed(model.id), path, indexAt });
    }
  }
  const sources = new Map<string, string>();
  for (let number = 0; number < recipe.sources; number++) {
    const path = `src/part${number % 40}/unit${number % 1000}/${prose.slug()}-${number}.ts`;
    sources.set(path, prose.some(5, 30, () => `// ${prose.sentence()}\n`).join(""));
  }

  // The sources come first, or they would all be the tasks' changes.
  const [, , ...shas] = await commitAll(machine, cwd, [
    { message: "Add the sources", files: sources },
    { message: "Add the tasks", files },
    ...claims.map(({ id, path, indexAt }) => ({
      message: confirmSubject(id),
      files: new Map([[path, indexAt("pending")]]),
    })),
  ]);
  const audits = new Map(claims.map(({ path, indexAt }, at) => [path, indexAt(shas[at] ?? "")]));
  await commitAll(machine, cwd, [{ message: "Record the confirmations", files: audits }]);

  const { code, stdout } = machine.run({ argv: [...harness, "check", "--no-cache"], cwd });
  if (code !== 0 || stdout.includes("Warning:")) throw new BenchError(`A generated project is not clean:\n${stdout}`);
  return cwd;
}
