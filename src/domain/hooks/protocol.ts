// What the agents send to a hook, and what each expects back.
import * as Predicate from "effect/Predicate";
import type { Hook } from "../agents/agents.ts";
import { Refused } from "../errors.ts";

export interface HookCall {
  /** Codex speaks as Claude Code does. */
  readonly dialect: "claude" | "gemini" | "cursor";
  /** Where the agent works. Cursor names the roots of its workspace, and no working folder. */
  readonly folders: ReadonlyArray<string>;
  readonly session: string;
  /** Whether a stop hook has already made this turn go on; `undefined` if the agent does not say. */
  readonly continued: boolean | undefined;
  /** Whether the turn ended by an error, or because the user stopped it. */
  readonly cutShort: boolean;
}

export const malformed = (reason: string): Refused =>
  new Refused({
    code: "bad-hook-input",
    message: `The hook's input ${reason}`,
    hint: 'An agent sends one JSON object on standard input, such as {"cwd":"/path/to/project"}.',
  });

const FIELDS: Readonly<Record<string, readonly [string, (value: unknown) => boolean]>> = {
  cwd: ["a string", Predicate.isString],
  workspace_roots: ["a list of strings", (value) => Array.isArray(value) && value.every(Predicate.isString)],
  stop_hook_active: ["true or false", Predicate.isBoolean],
  loop_count: ["a number", Predicate.isNumber],
};

/** `agent` settles the dialect only where the input does not, since Cursor also runs the hooks of Claude Code. */
export function readCall(text: string, agent: string | undefined): HookCall | Refused {
  let input: unknown;
  try {
    input = JSON.parse(text);
  } catch {
    return malformed(text.trim() === "" ? "is empty" : "is not JSON");
  }
  if (!Predicate.isObject(input)) return malformed("is not a JSON object");
  for (const [key, [kind, is]] of Object.entries(FIELDS)) {
    if (Predicate.isNotNullish(input[key]) && !is(input[key])) return malformed(`has a "${key}" that is not ${kind}`);
  }
  const { cwd, workspace_roots: roots, stop_hook_active: active, loop_count: loops, hook_event_name: event } = input;
  const isCursor = agent === "cursor" || roots !== undefined || "cursor_version" in input;
  const folders = [cwd || roots].flat().filter(Predicate.isString);
  return {
    dialect: isCursor ? "cursor" : agent === "gemini" || event === "AfterAgent" ? "gemini" : "claude",
    // On Windows, Cursor gives a root as the path of a URL.
    folders: folders.length > 0 ? folders.map((folder) => folder.replace(/^\/(?=[a-z]:)/i, "")) : ["."],
    session: [input.session_id, input.conversation_id].find(Predicate.isString) ?? "",
    continued: Predicate.isNumber(loops) ? loops > 0 || active === true : [active].find(Predicate.isBoolean),
    cutShort: isCursor && (input.status === "aborted" || input.status === "error"),
  };
}

/** Codex refuses a reply with keys that it does not know, so each agent gets its own and no more. */
export function replyOf(hook: Hook, { dialect }: HookCall, text: string): object {
  if (dialect === "cursor") return hook === "stop" ? { followup_message: text } : { additional_context: text };
  if (hook === "stop") return { decision: dialect === "gemini" ? "deny" : "block", reason: text };
  return { hookSpecificOutput: { hookEventName: "SessionStart", additionalContext: text } };
}
