// A project of any size. harness takes one model task to each stage, and the rest are filled-in copies of those.
import type { Locale } from "../src/domain/project/project.ts";
import { confirmSubject } from "../src/domain/tasks/confirmation.ts";
import { type Budget, FILE } from "../src/domain/tasks/files.ts";
import { commitAll, type Files } from "./history.ts";
import { type Argv, BenchError, type Machine } from "./machine.ts";
import { addRows, copyOf, modelOf } from "./model.ts";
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

export const sourcesOf = (prose: Prose, count: number): Files =>
  new Map(Array.from({ length: count }, (_, number) => [
    `src/part${number % 40}/unit${number % 1000}/${prose.slug()}-${number}.ts`,
    prose.some(5, 30, () => `// ${prose.sentence()}\n`).join(""),
  ]));

export async function generateProject(machine: Machine, harness: Argv, recipe: Recipe): Promise<string> {
  const cwd = machine.folder();
  const prose = new Prose(recipe.locale, recipe.tasks);
  machine.run({ argv: [...harness, "init", "--layout", recipe.layout, "--locale", recipe.locale], cwd });
  const models = MIX.flatMap(({ budget, stage, open, closed }) => {
    const model = modelOf(machine, harness, cwd, ["--budget", budget], (id) => {
      for (const [command, ...rest] of STEPS[stage]) machine.run({ argv: [...harness, command, id, ...rest], cwd });
    });
    return Array.from({ length: open + closed }, (_, index) => ({ ...model, close: index >= open }));
  });

  const files = new Map<string, string>();
  const claims: Array<{ id: string; path: string; indexAt: (sha: string) => string }> = [];
  for (let number = 0; number < recipe.tasks;) {
    for (const model of models.slice(0, recipe.tasks - number)) {
      const { name, renamed } = copyOf(model, prose, number++, recipe.tasks);
      const folder = renamed(model.folder);
      for (const [file, text] of model.close ? closed(model.files) : model.files) {
        files.set(`${folder}/${file}`, filled(file, renamed(text), prose));
      }
      addRows(files, cwd, model, renamed);
      const path = `${folder}/${FILE.index}`;
      const indexAt = (sha: string): string => confirmed(files.get(path) ?? "", name, sha);
      if (model.close) claims.push({ id: renamed(model.id), path, indexAt });
    }
  }

  // The sources come first, or they would all be the tasks' changes.
  const [, , ...shas] = await commitAll(machine, cwd, [
    { message: "Add the sources", files: sourcesOf(prose, recipe.sources) },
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
