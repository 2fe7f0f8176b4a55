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
  /** Its standard input, for a run in that folder. */
  readonly input?: (cwd: string) => string;
  /** A harness command that runs once, after a source file has been edited, before any is timed. */
  readonly afterAnEdit?: Argv;
  /** The nearest thing that Backlog.md does. */
  readonly backlog?: (subject: Subject) => Argv;
}

const MESSAGE = "Found the cause";

const log = ({ task }: Subject): Argv => ["task-log", task, "--message", MESSAGE];
const list = (): Argv => ["task", "list", "--plain"];

/** Each call is a new session's, so that the stop hook blocks every time. */
const hook = (name: string): Scenario => ({
  name: `hook ${name}`,
  harness: () => ["hook", name],
  input: (cwd) => JSON.stringify({ session_id: crypto.randomUUID(), cwd, stop_hook_active: false }),
  afterAnEdit: ["start", name, "--plan", MESSAGE],
});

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
  hook("session-start"),
  hook("stop"),
];
