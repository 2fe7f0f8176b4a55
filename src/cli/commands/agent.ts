import * as Argument from "effect/cli/Argument";
import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import { type AgentChanged, examineAgents, installAgent, isOnPath, uninstallAgent } from "../../app/agents/set_up.ts";
import { AGENT_NAMES, type AgentName, AGENTS } from "../../domain/agents/agents.ts";
import { shellWord } from "../../domain/shell.ts";
import { describe } from "../describe.ts";
import { common, parentFlags, toggle, writes } from "../flags.ts";
import { inProject, onHost, type ProjectInput } from "../in_project.ts";
import { exitWith, printJson, printLines, printNotes } from "../output.ts";
import { changeRecords, commitLine, commitRecord, isDryRun } from "../print/change.ts";

const name = Argument.Literals("agent", AGENT_NAMES).pipe(Argument.withDescription(AGENT_NAMES.join(", ")));

const OFF_PATH = [
  "warning: harness is not on PATH, so the agent cannot start its hooks or its MCP server",
  "fix: Install harness globally, or add its folder to PATH.",
];

interface Input extends ProjectInput {
  readonly agent?: AgentName | undefined;
  readonly json: boolean;
}

function whyNotCommitted({ outcome, uncommitted }: AgentChanged): string | undefined {
  if (isDryRun(outcome)) return undefined;
  if (uncommitted.length > 0) return `Not committed: there were uncommitted changes in ${uncommitted.join(", ")}.`;
  return outcome.reason === "local" ? "Not committed: this project keeps its tasks out of Git." : undefined;
}

function present({ agent, json }: Input, changed: AgentChanged, idle: string, next?: string) {
  const { outcome, kept, uncommitted } = changed;
  const [changes, dryRun] = [changeRecords(outcome), isDryRun(outcome)];
  if (json) return printJson({ agent, dryRun, changes, kept, uncommitted, commit: commitRecord(outcome, false) });
  return printLines([
    ...changes.map(({ action, destination }) => `${action} ${destination}`),
    ...kept.map(({ part, file, reason }) => `kept the ${part} in ${file}: ${reason}`),
    changes.length === 0 ? idle : whyNotCommitted(changed) ?? commitLine(outcome),
    ...next && changes.length > 0 && !dryRun ? [`next: ${next}`] : [],
  ]);
}

const install = Command.make(
  "install",
  { agent: name, force: toggle("force", "Replace a skill that someone has edited"), ...writes },
  Effect.fnUntraced(function* (input) {
    const changed = yield* installAgent(input.agent, input).pipe(inProject(input, "anywhere"));
    yield* present(input, changed, `Nothing to do: ${input.agent} is set up.`, AGENTS[input.agent].approval);
    if (!(yield* onHost(isOnPath))) yield* printNotes(OFF_PATH);
  }),
).pipe(describe("Add the skill, instructions, hooks and MCP server, or update them", "harness agent install claude"));

const uninstall = Command.make(
  "uninstall",
  { agent: name, ...writes },
  Effect.fnUntraced(function* (input) {
    const changed = yield* uninstallAgent(input.agent, input).pipe(inProject(input, "anywhere"));
    yield* present(input, changed, `Nothing to remove for ${input.agent}.`);
  }),
).pipe(describe("Take out what install added, and nothing else", "harness agent uninstall claude"));

const diagnose = Effect.fnUntraced(function* (input: Input) {
  const agents = yield* examineAgents(input.agent).pipe(inProject(input, "anywhere"));
  const onPath = yield* onHost(isOnPath);
  const target = input.target ?? input.folder;
  const failing = agents.filter(({ parts }) => parts.some(({ status }) => status === "missing" || status === "stale"));
  const fixes = (agents.length === 0 ? [`<${AGENT_NAMES.join("|")}>`] : failing.map(({ agent }) => agent))
    .map((agent) => `harness agent install ${agent}${target ? ` --target ${shellWord(target)}` : ""}`);
  const status = onPath && fixes.length === 0 ? "pass" : "fail";
  yield* input.json ? printJson({ status, onPath, agents, fixes }) : printLines([
    ...agents.length === 0 ? ["No agent is set up here."] : [],
    ...agents.flatMap(({ agent, parts }) => [
      `${agent}:`,
      ...parts.map(({ part, file, status }) => `  ${status.padEnd(7)} ${part} (${file})`),
    ]),
    ...fixes.map((fix) => `fix: ${fix}`),
    ...onPath ? ["harness is on PATH."] : OFF_PATH,
  ]);
  if (status === "fail") yield* exitWith(1);
});

const doctor = Command.make(
  "doctor",
  { agent: name.pipe(Argument.optional, Argument.map(Option.getOrUndefined)), ...common },
  diagnose,
).pipe(describe("Say what is missing or stale, and exit 1 if anything is", "harness agent doctor claude"));

export const agent = Command.make("agent", parentFlags, diagnose).pipe(
  Command.withSubcommands([install, uninstall, doctor]),
  describe("Set a coding agent up to follow the gate in this project", "harness agent install claude"),
);
