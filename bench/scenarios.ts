// What is timed. A new command adds a row; each is run on every project.
import type { Argv } from "./machine.ts";

export interface Subject {
  /** The id of a task that is in progress. */
  readonly task: string;
}

export interface Scenario {
  readonly name: string;
  readonly harness: (subject: Subject) => Argv;
  /** A harness command that runs before each timed one. */
  readonly before?: (subject: Subject) => Argv;
  /** The nearest thing that Backlog.md does. */
  readonly backlog?: (subject: Subject) => Argv;
}

const MESSAGE = "Found the cause";

const log = ({ task }: Subject): Argv => ["task-log", task, "--message", MESSAGE];
const list = (): Argv => ["task", "list", "--plain"];

/** Those that only read come first, so that they meet the project as it was made. */
export const SCENARIOS: ReadonlyArray<Scenario> = [
  { name: "check", harness: () => ["check"], backlog: list },
  { name: "check --no-cache", harness: () => ["check", "--no-cache"] },
  { name: "task-list", harness: () => ["task-list"], backlog: list },
  { name: "migrate-plan --no-cache", harness: () => ["migrate-plan", "--no-cache"] },
  { name: "governance rebuild --no-cache", harness: () => ["governance", "rebuild", "--no-cache"] },
  { name: "dashboard", harness: () => ["dashboard", "--out-dir", "tmp/dashboard"] },
  { name: "task-log", harness: log, backlog: () => ["task", "edit", "1", "--append-notes", MESSAGE] },
  { name: "check after a write", harness: () => ["check"], before: log },
  { name: "validate", harness: ({ task }) => ["validate", "--task", task, "--why", MESSAGE, "--", "true"] },
  { name: "next", harness: ({ task }) => ["next", task] },
  { name: "ready", harness: ({ task }) => ["ready", task] },
];
