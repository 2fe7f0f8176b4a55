// `--every-command`: takes projects through every command, and prints a row for each command. See docs/performance.md.
import { resolve } from "node:path";
import { parentOf } from "../src/domain/project/paths.ts";
import { dateOf } from "../src/domain/time.ts";
import { type Step, STEPS } from "./commands.ts";
import { type Argv, atTerminal, BenchError, type Machine } from "./machine.ts";
import { keyOf } from "./native.ts";
import { lstat } from "../src/layers/files.ts";

export interface Cost {
  readonly ms: number;
  /** User and system time, with that of its children. */
  readonly cpuMs: number;
  readonly gitProcesses: number;
}

/** Bash's `time` counts children and milliseconds, and Git notes each of its starts in a trace. */
const TIMED = 'TIMEFORMAT="%3R %3U %3S"; : >"$0.git"; { time GIT_TRACE="$0.git" "$@" 2>&3; } 3>&2 2>"$0"';

export function takeStep(machine: Machine, harness: Argv, cwd: string, step: Step, round: number): Cost {
  const today = dateOf(new Date());
  const signs = new Map([["#", `${round}`], ["TODAY", today], ["DAY", today.replaceAll("-", "")], ["OUT", `${cwd}.out`]]);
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
