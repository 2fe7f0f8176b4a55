// `npm run bench`: times whole processes, and prints a Markdown table. See docs/performance.md.
import { createRequire } from "node:module";
import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";
import { CHROMIUM } from "../scripts/chromium.ts";
import { generateBacklog, installBacklog } from "./backlog.ts";
import { generateContract, REQUIREMENTS, RUNS } from "./contract.ts";
import { copyProject } from "./copy.ts";
import { benchEveryCommand } from "./every_command.ts";
import { generateProject, type Recipe } from "./generate.ts";
import { type Argv, BenchError, Machine } from "./machine.ts";
import { mcpTable, timeMcp } from "./mcp.ts";
import { inProgress, measure, settle } from "./measure.ts";
import { counted, heading, rowOf } from "./report.ts";
import { SCENARIOS } from "./scenarios.ts";
import { timeWorkbench } from "./workbench.ts";
import { installLauncher } from "./launcher.ts";

const NAMES = [...SCENARIOS.map(({ name }) => name), "dev", "gate", "mcp"];

const USAGE = `Usage: npm run bench -- [flags]

  --tasks N,N        Sizes of the generated projects (default: 12,1000)
  --sources N        Source files in the one large repository; 0 for none (default: 20000)
  --project DIR      Time a copy of this project, and generate none. May be repeated
  --only NAME        Only this scenario. May be repeated: ${NAMES.join("; ")}
  --every-command    In place of the scenarios, time every command on projects of harness's own tasks
  --signed N         With --every-command, one more project of N tasks, which lists a reviewer
  --runs N           Timed runs of each program (default: 11)
  --executable FILE  A compiled harness, in place of the bundle on Deno
  --no-backlog       Leave Backlog.md out`;

function countOf(typed: string, least: number): number {
  if (/^\d+$/.test(typed) && Number(typed) >= least) return Number(typed);
  throw new Error(`"${typed}" is not a whole number of ${least} or more`);
}

/** npm runs a script in the package's folder, wherever the user is. */
const typedPath = (path: string): string => resolve(Deno.env.get("INIT_CWD") ?? ".", path);

function readOptions() {
  const { values } = parseArgs({
    args: Deno.args,
    options: {
      "tasks": { type: "string", default: "12,1000" },
      "sources": { type: "string", default: "20000" },
      "project": { type: "string", multiple: true, default: [] },
      "only": { type: "string", multiple: true, default: [] },
      "every-command": { type: "boolean", default: false },
      "signed": { type: "string", default: "0" },
      "runs": { type: "string", default: "11" },
      "executable": { type: "string" },
      "no-backlog": { type: "boolean", default: false },
      "help": { type: "boolean", default: false },
    },
  });
  const unknown = values.only.find((typed) => !NAMES.includes(typed));
  if (unknown !== undefined) throw new Error(`No scenario is called "${unknown}"`);
  const sources = countOf(values.sources, 0);
  const recipes = values.tasks.split(",").flatMap((typed): Array<Recipe> => [
    { layout: "v1", locale: "en-US", tasks: countOf(typed, 1), sources: 0 },
    { layout: "v2", locale: "zh-CN", tasks: countOf(typed, 1), sources: 0 },
  ]);
  if (sources > 0) recipes.push({ layout: "v1", locale: "en-US", tasks: 12, sources });
  const signed = countOf(values.signed, 0);
  const everyCommand = values["every-command"];
  if (everyCommand && values.only.length + values.project.length > 0) {
    throw new Error("--every-command makes its own projects, and takes neither --only nor --project");
  }
  if (signed > 0 && !everyCommand) throw new Error("--signed needs --every-command");
  return {
    toured: everyCommand && [
      ...values.tasks.split(",").map((typed) => ({ tasks: countOf(typed, 12), sources: 0, signed: false })),
      ...sources > 0 ? [{ tasks: 12, sources, signed: false }] : [],
      ...signed > 0 ? [{ tasks: countOf(values.signed, 12), sources: 0, signed: true }] : [],
    ],
    help: values.help,
    projects: values.project.length > 0 ? values.project.map(typedPath) : recipes,
    scenarios: SCENARIOS.filter(({ name }) => values.only.length === 0 || values.only.includes(name)),
    withWorkbench: values.only.includes("dev") || values.only.length === 0,
    withGate: values.only.includes("gate") || values.only.length + values.project.length === 0,
    withMcp: values.only.length === 0 || values.only.includes("mcp"),
    runs: countOf(values.runs, 1),
    executable: values.executable && Deno.realPathSync(typedPath(values.executable)),
    withBacklog: !values["no-backlog"],
  };
}

const nameOf = (project: string | Recipe, tasks: number): string =>
  typeof project === "string" ? `${basename(project)}, ${counted(tasks, "tasks")}` : [
    `${project.layout} ${project.locale}`,
    counted(tasks, "tasks"),
    ...project.sources > 0 ? [counted(project.sources, "files")] : [],
  ].join(", ");

async function bench(options: ReturnType<typeof readOptions>): Promise<void> {
  using machine = new Machine();
  const runtime: { bundle: string; flags: Argv } = createRequire(import.meta.url)("../bin/runtime.cjs");
  const harness = options.executable ? [options.executable] : [Deno.execPath(), ...runtime.flags, runtime.bundle];
  if (options.toured) return await benchEveryCommand(machine, harness, options.toured, options.runs);
  const launcher = installLauncher(machine);
  const backlog = options.withBacklog && options.scenarios.length > 0 ? installBacklog() : undefined;
  console.log(heading(machine, options.runs));

  const withWorkbench = options.withWorkbench && CHROMIUM !== undefined;
  if (options.withWorkbench && !withWorkbench) console.error("The rows of dev are left out: there is no Chromium.");

  const served: Array<Array<string>> = [];
  for (const project of options.scenarios.length > 0 || options.withMcp || withWorkbench ? options.projects : []) {
    const cwd = typeof project === "string"
      ? copyProject(machine, project)
      : await generateProject(machine, harness, project);
    const { task, tasks } = inProgress(machine, harness, cwd);
    const rival = backlog && { argv: backlog, cwd: await generateBacklog(machine, backlog, tasks) };
    await settle(machine, rival ? [cwd, rival.cwd] : [cwd]);

    for (const scenario of options.scenarios) {
      const subject = { task };
      const before = scenario.before && { argv: [...harness, ...scenario.before(subject)], cwd };
      const input = scenario.input?.bind(undefined, cwd);
      if (scenario.afterAnEdit) {
        Deno.writeTextFileSync(`${cwd}/edited.js`, `// ${scenario.name}\n`);
        machine.run({ argv: [...harness, ...scenario.afterAnEdit], cwd });
        await settle(machine, [cwd]);
      }
      const [node, executable, launched, theirs] = measure(machine, [
        { argv: ["node", "-e", "0"], cwd },
        ...[harness, launcher].map((program) => ({
          argv: [...program, ...scenario.harness(subject)],
          cwd,
          before,
          input,
        })),
        ...rival && scenario.backlog ? [{ ...rival, argv: [...rival.argv, ...scenario.backlog(subject)] }] : [],
      ], options.runs);
      if (!node || !executable || !launched) continue;
      const names = { project: nameOf(project, tasks), scenario: scenario.name };
      console.log(rowOf({ ...names, node, executable, launcher: launched, backlog: theirs }));
    }

    const timed = { project: nameOf(project, tasks), cwd, task };
    if (withWorkbench) {
      for (const row of await timeWorkbench(machine, harness, timed, options.runs)) console.log(row);
    }
    if (options.withMcp) served.push(await timeMcp(machine, harness, timed, options.runs));
  }

  if (options.withGate) await benchGate(machine, harness, launcher, options.runs);
  if (served.length > 0) console.log(`\n${mcpTable(served)}`);
}

async function benchGate(machine: Machine, harness: Argv, launcher: Argv, runs: number): Promise<void> {
  const cwd = generateContract(machine, harness);
  await settle(machine, [cwd]);
  const contenders = [["node", "-e", "0"], [...harness, "gate"], [...launcher, "gate"]].map((argv) => ({ argv, cwd }));
  const [node, executable, launched] = measure(machine, contenders, runs);
  if (!node || !executable || !launched) return;
  const project = `${counted(REQUIREMENTS, "requirements")}, ${counted(RUNS, "runs")}`;
  console.log(rowOf({ project, scenario: "gate", node, executable, launcher: launched, backlog: undefined }));
}

function fail(error: unknown, hint: string, code: number): never {
  console.error(`error: ${error instanceof Error ? error.message : error}${hint}`);
  Deno.exit(code);
}

let options: ReturnType<typeof readOptions>;
try {
  options = readOptions();
} catch (error) {
  fail(error, `\n\n${USAGE}`, 2);
}
if (options.help) console.log(USAGE);
else {
  await bench(options).catch((error) => {
    throw error instanceof BenchError ? fail(error, "", 1) : error;
  });
}
