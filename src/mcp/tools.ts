// The tools and their arguments, named as the commands and their flags are. A model reads all of this in every session,
// so an argument is described only where its name does not say enough.
import * as Schema from "effect/Schema";
import { DECISIONS } from "../domain/lessons/candidates.ts";
import { NOTE_KINDS, SEVERITIES, SPEC_IMPACTS } from "../domain/records/kinds.ts";
import { MOVES } from "../domain/risk/findings.ts";
import { LEVELS } from "../domain/risk/levels.ts";
import { BUDGETS } from "../domain/tasks/files.ts";
import { EVIDENCE_STATUSES, PHASE_STATES } from "../domain/tasks/phases.ts";
import { STATES } from "../domain/tasks/state.ts";

export const INSTRUCTIONS = [
  "Tasks whose completion needs proof: start, edit, validate, then follow each answer's `next`.",
  "Where an answer names `harness X --flag`, call tool X with that argument, or use a shell if there is none.",
  "`task` defaults to the active task. In another worktree than the server's, pass its path as `cwd` in every call.",
  "Only a person can confirm or authorize.",
].join(" ");

const [Literals, Text, maybe] = [Schema.Literals, Schema.String, Schema.optionalKey];
const text = maybe(Text);
const texts = maybe(Schema.Array(Text));
const toggle = maybe(Schema.Boolean);
const count = maybe(Schema.Natural);

const inProject = <const Fields extends Schema.Struct.Fields>(description: string, fields: Fields) => ({
  description,
  input: Schema.Struct({ ...fields, cwd: text }),
  readOnly: false,
});
const onTask = <const Fields extends Schema.Struct.Fields>(description: string, fields: Fields) =>
  inProject(description, { ...fields, task: text });
const reading = <Tool>(tool: Tool) => ({ ...tool, readOnly: true });

const command = { argv: texts, shell: toggle, timeoutSeconds: count };

export const TOOLS = {
  "start": inProject("Create a task, start it and make it active", {
    name: Text,
    plan: text,
    budget: maybe(Literals(BUDGETS)),
    module: text,
  }),
  "next": onTask("The next step. With `claim`, take a ready task that no other agent gets", { claim: toggle }),
  "task-release": onTask("Give back a claimed task", {}),
  "status": reading(onTask("A task's plan, runs, blockers and next step", {})),
  "brief": reading(inProject("The project's Git state, instructions, spec and profile", {})),
  "task-list": reading(
    inProject("List tasks", { state: maybe(Literals(STATES)), queue: text, ready: toggle, limit: count }),
  ),
  "search": reading(inProject("Find words in tasks, notes and lessons", { words: Text, limit: count })),
  "task-start": onTask("Start a planned task, or go back to work", {}),
  "task-log": onTask("Log progress", { message: Text }),
  "task-phase": onTask("Set a phase, such as EXEC-01", {
    phase: Text,
    state: maybe(Literals(PHASE_STATES)),
    evidence: maybe(Literals(EVIDENCE_STATUSES)),
  }),
  "task-block": onTask("Say why the task cannot go on", { message: Text }),
  "note": onTask("Add to the plan, or note something", { kind: Literals(NOTE_KINDS), text: Text }),
  "decide": onTask("Record a decision", { text: Text, specImpact: Literals(SPEC_IMPACTS) }),
  "validate": onTask(
    "Run argv as proof of `why`, or with `again` repeat stale and failed runs. covers: FILE or FILE::test",
    {
      ...command,
      why: text,
      again: toggle,
      check: text,
      covers: texts,
      junit: text,
      phase: maybe(Literals(["red", "green"])),
      finding: text,
    },
  ),
  "capture": onTask("Run and record argv, not as proof", command),
  "evidence": onTask("The task's runs", { action: Literals(["list", "show", "dismiss"]), run: text, reason: text }),
  "review": onTask("Get a prompt for an independent reviewer, or add their review", {
    action: Literals(["prompt", "add"]),
    backend: text,
    reviewer: text,
    summary: text,
    disposition: text,
    name: text,
  }),
  "finding": onTask("Findings. `text` is the fault to add, or the reason for a step on `id`", {
    action: Literals(["list", "add", ...MOVES]),
    id: text,
    text,
    severity: maybe(Literals(SEVERITIES)),
    breaks: text,
  }),
  "lesson": onTask("Lesson candidates. add needs text and why; a decision needs id", {
    action: Literals(["list", "add", ...DECISIONS]),
    id: text,
    text,
    why: text,
    reason: text,
    promoteTo: text,
  }),
  "classify": onTask("Set the risk level, which decides the proof needed", { level: Literals(LEVELS), reason: text }),
  "gate": reading(onTask("Whether the work passes and may be released", {})),
  "sync": onTask("Record that plan, notes and work agree", {}),
  "task-review": onTask("Submit the task to a person", { message: text }),
  "task-complete": onTask("Close the task, if nothing blocks it", {}),
  "check": reading(inProject("Find faults in the project's task files", { all: toggle })),
};

export type ToolName = keyof typeof TOOLS;
export type InputOf<Name extends ToolName> = typeof TOOLS[Name]["input"]["Type"];
