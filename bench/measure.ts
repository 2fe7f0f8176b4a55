import { type Argv, BenchError, type Invocation, type Machine } from "./machine.ts";

export interface Contender extends Invocation {
  /** Runs before each timed run, and is not timed. */
  readonly before?: Invocation | undefined;
}

export interface Figures {
  readonly ms: number;
  /** `undefined` where the system has no `time` program. */
  readonly megabytes: number | undefined;
}

export const WARM_UPS = 2;
const TIME = "/usr/bin/time";

export function median(values: ReadonlyArray<number>): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? NaN) + (sorted[sorted.length >> 1] ?? NaN)) / 2;
}

/** The peak resident size of the largest process. It takes a run of its own, so that `time` is not timed. */
function peakMegabytes(machine: Machine, { argv, cwd, input }: Invocation): number | undefined {
  const [flag, unit] = Deno.build.os === "darwin" ? ["-l", 2 ** 20] : ["-v", 2 ** 10];
  const report = `${machine.scratch}/time.txt`;
  try {
    machine.run({ argv: [TIME, flag, "-o", report, ...argv], cwd, input });
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw error;
  }
  const size = /^.*maximum resident set size.*$/im.exec(Deno.readTextFileSync(report))?.[0].match(/\d+/)?.[0];
  return size === undefined ? undefined : Number(size) / unit;
}

/** The contenders take turns, so that a change in the machine's load falls on all of them alike. */
export function measure(machine: Machine, contenders: ReadonlyArray<Contender>, runs: number): Array<Figures> {
  const prepared = (contender: Contender): Contender => {
    if (contender.before !== undefined) machine.run(contender.before);
    return contender;
  };
  const rounds = Array.from({ length: WARM_UPS + runs }, () => contenders.map((one) => machine.run(prepared(one)).ms));
  return contenders.map((contender, index) => ({
    ms: median(rounds.slice(WARM_UPS).map((round) => round[index] ?? NaN)),
    megabytes: peakMegabytes(machine, prepared(contender)),
  }));
}

/** Neither Git nor harness trusts the times of a file that changed within the last second. */
export async function settle(machine: Machine, folders: ReadonlyArray<string>): Promise<void> {
  await new Promise((resume) => setTimeout(resume, 1100));
  for (const cwd of folders) machine.command({ argv: ["git", "status"], cwd }).outputSync();
}

/** The last task that is in progress, and how many tasks there are. */
export function inProgress(machine: Machine, harness: Argv, cwd: string): { task: string; tasks: number } {
  const listed = machine.run({ argv: [...harness, "task-list"], cwd }).stdout.split("\n").slice(0, -1);
  const task = listed.map((line) => line.split("\t")).findLast(([, state]) => state === "in_progress")?.[0];
  if (task === undefined) throw new BenchError("The project has no task in progress to write to. Start one in it.");
  return { task, tasks: listed.length };
}
