// A project whose tasks are all harness's own: with runs, seals, closing records, modules, and a commit for each.
import { REVIEWERS_FILE } from "../src/domain/project/layout.ts";
import { DEPENDS_ON } from "../src/domain/teams/dependency_line.ts";
import { FILE } from "../src/domain/tasks/files.ts";
import { sourcesOf } from "./generate.ts";
import { type Commit, commitAll } from "./history.ts";
import { type Argv, atTerminal, BenchError, type Machine } from "./machine.ts";
import { addRows, copyOf, modelOf } from "./model.ts";
import { Prose } from "./prose.ts";
import { type Copy, makeKey, reseal } from "./seals.ts";

export interface NativeRecipe {
  readonly tasks: number;
  readonly sources: number;
  /** Whether it lists a reviewer, who has signed each confirmation. */
  readonly signed: boolean;
}

export const MODULE = "billing";
const STAGES = ["planned", "started", "submitted", "confirmed", "closed"] as const;

/** Of every twelve tasks, old or new. */
const MIX: ReadonlyArray<{ stage: typeof STAGES[number]; flags: Argv; count: number }> = [
  { stage: "closed", flags: ["--budget", "standard"], count: 4 },
  { stage: "closed", flags: ["--budget", "simple"], count: 2 },
  { stage: "closed", flags: ["--budget", "standard", "--module", MODULE], count: 1 },
  { stage: "confirmed", flags: ["--budget", "standard"], count: 1 },
  { stage: "submitted", flags: ["--budget", "standard"], count: 1 },
  { stage: "started", flags: ["--budget", "standard"], count: 1 },
  { stage: "started", flags: ["--budget", "standard", "--module", MODULE], count: 1 },
  { stage: "planned", flags: ["--budget", "simple"], count: 1 },
];

/** Where a project that lists a reviewer has that reviewer's key. */
export const keyOf = (cwd: string): string => `${cwd}.key`;

export async function generateNative(machine: Machine, harness: Argv, recipe: NativeRecipe): Promise<string> {
  const cwd = machine.folder();
  const prose = new Prose("en-US", recipe.tasks);
  const run = (...args: Argv) => machine.run({ argv: [...harness, ...args], cwd });
  run("init");
  run("module", "register", MODULE, "--title", "Billing", "--prefix", "BILL", "--scope", `src/${MODULE}`);

  const models = MIX.flatMap(({ stage, flags, count }) => {
    const model = modelOf(machine, harness, cwd, [...flags, "--plan", "PROSE"], (id) => {
      const reached = STAGES.slice(0, STAGES.indexOf(stage) + 1);
      if (!reached.includes("started")) return;
      run("task-start", id);
      Deno.mkdirSync(`${cwd}/src/${MODULE}`, { recursive: true });
      Deno.writeTextFileSync(`${cwd}/src/${MODULE}/model.ts`, "// Changed\n");
      run("validate", "--task", id, "--why", "it works", "--", "true");
      run("task-log", id, "--message", "Found the cause");
      if (reached.includes("submitted") && !flags.includes("simple")) {
        run("task-review", id, "--message", "Ready");
        const confirm = atTerminal([...harness, "review-confirm", id, "--confirm", id]);
        if (reached.includes("confirmed")) machine.run({ argv: confirm, cwd, input: () => "y\n" });
      }
      if (reached.includes("closed")) run("task-complete", id);
    });
    return Array.from({ length: count }, () => ({ ...model, stage }));
  });

  const tables = new Map<string, string>();
  const copies: Array<Copy> = [];
  for (let number = 0; number < recipe.tasks;) {
    const first = number;
    for (const model of models.slice(0, recipe.tasks - number)) {
      const { name, renamed } = copyOf(model, prose, number, recipe.tasks);
      const files = new Map([...model.files].map(([file, text]) => [file, renamed(text)]));
      const plan = (files.get(FILE.plan) ?? "").replaceAll("PROSE", () => prose.paragraph());
      const dependency = number++ % 3 === 2 ? `\n${DEPENDS_ON}: ${copies[first]?.id}\n` : "";
      files.set(FILE.plan, plan.replace("\n", `\n${dependency}`));
      copies.push({ name, id: renamed(model.id), folder: renamed(model.folder), files });
      addRows(tables, cwd, model, renamed);
    }
  }
  const key = recipe.signed ? keyOf(cwd) : undefined;
  if (key !== undefined) tables.set(REVIEWERS_FILE, makeKey(machine, key));
  reseal(machine, copies, key);

  // A task's commit is as a squashed branch leaves it. The shared tables come once, to keep the repository small.
  const commits = copies.map(({ id, folder, files }, number): Commit => ({
    message: `Work on ${id}`,
    files: new Map([
      [`src/work/part${number % 20}/unit${number % 500}.ts`, `// ${prose.sentence()}\n`],
      ...[...files].map(([file, text]) => [`${folder}/${file}`, text] as const),
    ]),
  }));
  await commitAll(machine, cwd, [
    { message: "Add the sources", files: sourcesOf(prose, recipe.sources) },
    ...commits,
    { message: "List the tasks", files: tables },
  ]);

  const { code, stdout } = run("check");
  if (code !== 0) throw new BenchError(`A generated project is not clean:\n${stdout}`);
  return cwd;
}
