import { cpus, loadavg, totalmem } from "node:os";
import { formatRow, formatTable } from "../src/domain/markdown/tables.ts";
import type { Machine } from "./machine.ts";
import type { Figures } from "./measure.ts";

/** What `node -e 0` takes on the machine that figures are scaled to. */
const REFERENCE_MS = 35;

export interface Result {
  readonly project: string;
  readonly scenario: string;
  readonly node: Figures;
  readonly executable: Figures;
  readonly launcher: Figures | undefined;
  readonly backlog: Figures | undefined;
}

const whole = (value: number | undefined): string => value?.toFixed(0) ?? "";
const scaled = (figures: Figures | undefined, { node }: Result): string =>
  whole(figures && figures.ms * REFERENCE_MS / node.ms);
const against = (figures: Figures | undefined, { backlog }: Result): string =>
  backlog && figures ? `${(backlog.ms / figures.ms).toFixed(1)}×` : "";

const COLUMNS: Readonly<Record<string, (result: Result) => string>> = {
  "Project": ({ project }) => project,
  "Work": ({ scenario }) => scenario,
  "`node -e 0` ms": ({ node }) => node.ms.toFixed(1),
  "Executable ms": ({ executable }) => whole(executable.ms),
  "Executable scaled": (result) => scaled(result.executable, result),
  "Executable MB": ({ executable }) => whole(executable.megabytes),
  "Launcher ms": ({ launcher }) => whole(launcher?.ms),
  "Launcher scaled": (result) => scaled(result.launcher, result),
  "Launcher MB": ({ launcher }) => whole(launcher?.megabytes),
  "Backlog.md ms": ({ backlog }) => whole(backlog?.ms),
  "Backlog.md MB": ({ backlog }) => whole(backlog?.megabytes),
  "÷ executable": (result) => against(result.executable, result),
  "÷ launcher": (result) => against(result.launcher, result),
};

export const counted = (count: number, noun: string): string => `${count.toLocaleString("en-US")} ${noun}`;

/** What the figures were taken on. */
export function machineLine(machine: Machine): string {
  const versionOf = (program: string): string =>
    machine.run({ argv: [program, "--version"], cwd: machine.scratch }).stdout.match(/\d+(\.\d+)+/)?.[0] ?? "";
  return `${cpus().length} × ${cpus()[0]?.model}, ${whole(totalmem() / 2 ** 30)} GB, ${Deno.build.target}, ` +
    `load ${loadavg()[0]?.toFixed(1)}. Node ${versionOf("node")}, Deno ${Deno.version.deno}, Git ${versionOf("git")}.`;
}

/** The same, and the head of the table. */
export function heading(machine: Machine, runs: number): string {
  return [
    machineLine(machine),
    `Medians of ${runs} runs. Scaled: in ms, where \`node -e 0\` takes ${REFERENCE_MS}.`,
    "",
    formatTable(Object.keys(COLUMNS), []),
  ].join("\n");
}

export const rowOf = (result: Result): string => formatRow(Object.values(COLUMNS).map((cell) => cell(result)));
