// `--every-command`: takes projects through every command, and prints a row for each command. See docs/performance.md.
import { resolve } from "node:path";
import { formatTable } from "../src/domain/markdown/tables.ts";
import { parentOf } from "../src/domain/project/paths.ts";
import { dateOf } from "../src/domain/time.ts";
import { lstat } from "../src/layers/files.ts";
import { type Step, STEPS } from "./commands.ts";
import { type Argv, atTerminal, BenchError, type Machine } from "./machine.ts";
import { mcpTable, timeMcp } from "./mcp.ts";
import { inProgress, median, settle } from "./measure.ts";
import { generateNative, keyOf, type NativeRecipe } from "./native.ts";
import { counted, machineLine } from "./report.ts";

interface Cost {
  readonly ms: number;
  /** User and system time, with that of its children. */
  readonly cpuMs: number;
  readonly gitProcesses: number;
}

/** Bash's `time` counts children and milliseconds, and Git notes each of its starts in a trace. */
const TIMED = 'TIMEFORMAT="%3R %3U %3S"; : >"$0.git"; { time GIT_TRACE="$0.git" "$@" 2>&3; } 3>&2 2>"$0"';

export function takeStep(machine: Machine, harness: Argv, cwd: string, step: Step, round: number): Cost {
  const today = dateOf(new Date());
  const signs = new Map([["#", `${round}`], ["TODAY", today], ["DAY", today.replaceAll("-", "")], [
    "OUT",
    `${cwd}.out`,
  ]]);
  const filled = (text: string): string => text.replace(/#|TODAY|DAY|OUT/g, (sign) => signs.get(sign) ?? sign);
  for (const [name, text] of Object.entries(step.files ?? {})) {
    const path = resolve(cwd, filled(name));
    Deno.mkdirSync(parentOf(path), { recursive: true });
    Deno.writeTextFileSync(path, filled(text));
  }
  for (const line of step.git ?? []) machine.git(cwd, ...line.split(" ").map(filled));
  const key = step.atTerminal && lstat(keyOf(cwd)) ? ["--key", keyOf(cwd)] : [];
  const report = `${machine.scratch}/time`;
  const argv = ["bash", "-c", TIMED, report, ...harness, ...step.line.split(" ").map(filled), ...key];
  const input = () => filled(step.input ?? "");
  const { code, stdout } = machine.run({ argv: step.atTerminal ? atTerminal(argv) : argv, cwd, input });
  if (step.atTerminal && code !== 0) throw new BenchError(`${step.line} failed: ${stdout}`);
  const [ms = NaN, user = NaN, system = NaN] = Deno.readTextFileSync(report).split(" ")
    .map((seconds) => Number(seconds.replace(/\D/g, "")));
  const gitProcesses = Deno.readTextFileSync(`${report}.git`).split("trace: built-in: git ").length - 1;
  return { ms, cpuMs: user + system, gitProcesses };
}

/** What each step cost in each round. */
function tour(machine: Machine, harness: Argv, cwd: string, rounds: number): Map<Step, Array<Cost>> {
  const costs = new Map<Step, Array<Cost>>();
  for (let round = 1; round <= rounds; round++) {
    for (const step of STEPS.filter(({ once }) => !once || round === rounds)) {
      costs.getOrInsert(step, []).push(takeStep(machine, harness, cwd, step, round));
    }
  }
  return costs;
}

function cellOf(costs: ReadonlyArray<Cost> = []): string {
  const of = (key: keyof Cost): string => median(costs.map((cost) => cost[key])).toFixed(0);
  return `${of("ms")} (${of("cpuMs")}, ${of("gitProcesses")})`;
}

const nameOf = ({ tasks, sources, signed }: NativeRecipe): string =>
  [counted(tasks, "tasks"), ...sources > 0 ? [counted(sources, "files")] : [], ...signed ? ["signed"] : []].join(", ");

export async function benchEveryCommand(
  machine: Machine,
  harness: Argv,
  recipes: ReadonlyArray<NativeRecipe>,
  runs: number,
): Promise<void> {
  console.log(machineLine(machine));
  // Deno compiles each command's code on its first use.
  tour(machine, harness, await generateNative(machine, harness, { tasks: 12, sources: 0, signed: false }), 1);
  const columns: Array<Map<Step, Array<Cost>>> = [];
  const served: Array<Array<string>> = [];
  for (const recipe of recipes) {
    const project = nameOf(recipe);
    console.error(`Timing ${project}`);
    const cwd = await generateNative(machine, harness, recipe);
    await settle(machine, [cwd]);
    served.push(await timeMcp(machine, harness, { project, cwd, task: inProgress(machine, harness, cwd).task }, runs));
    columns.push(tour(machine, harness, cwd, runs));
  }
  const rows = STEPS.filter(({ setUp }) => !setUp)
    .map((step) => [`\`${step.line.replaceAll("#", "")}\``, ...columns.map((costs) => cellOf(costs.get(step)))]);
  console.log(`Medians of ${runs} runs: ms from start to exit (ms of CPU, Git processes).\n`);
  console.log(`${formatTable(["Command", ...recipes.map(nameOf)], rows)}\n\n${mcpTable(served)}`);
}
