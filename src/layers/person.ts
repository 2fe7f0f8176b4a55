import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { Refused } from "../domain/errors.ts";
import { Person } from "../services/person.ts";
import { write } from "./stdio.ts";

/** Set by coding agents in their own shells only. `CLAUDECODE` is also set where a person types, and is not among them. */
const AGENT_VARIABLES = [
  "CLAUDE_CODE_CHILD_SESSION",
  "CLAUDE_CODE_SESSION_ID",
  "CODEX_THREAD_ID",
  "CODEX_SANDBOX",
  "CODEX_SANDBOX_NETWORK_DISABLED",
  "GEMINI_CLI",
  "CURSOR_AGENT",
  "HARNESS_MCP",
];

const agentVariable = (): string | undefined => AGENT_VARIABLES.find((name) => Deno.env.get(name));

const hasTerminal = (): boolean => Deno.stdin.isTerminal() && Deno.stderr.isTerminal();

const OPENERS: Readonly<Record<string, ReadonlyArray<string>>> = {
  darwin: ["open"],
  windows: ["rundll32", "url.dll,FileProtocolHandler"],
};

function openInBrowser(link: string): boolean {
  const [program = "xdg-open", ...args] = OPENERS[Deno.build.os] ?? [];
  try {
    new Deno.Command(program, { args: [...args, link], stdin: "null", stdout: "null", stderr: "null" }).spawn().unref();
    return true;
  } catch {
    return false;
  }
}

const present = Effect.suspend(() => {
  const variable = agentVariable();
  if (variable === undefined && hasTerminal()) return Effect.void;
  return Effect.fail(
    new Refused({
      code: "person-required",
      message: `Only a person can do this, and ${
        variable ? "this is an agent's shell" : "there is no terminal to ask on"
      }`,
      hint: "Ask a person to run the same command in their own terminal.",
    }),
  );
});

/** A terminal hands over one whole line at a time. */
const readLine = Effect.promise(async () => {
  const buffer = new Uint8Array(4096);
  return new TextDecoder().decode(buffer.subarray(0, await Deno.stdin.read(buffer) ?? 0)).trim();
});

/** The person at the terminal. */
export const PersonLive = Layer.succeed(Person, {
  present,
  ask: (lines, question) =>
    present.pipe(
      Effect.andThen(Effect.sync(() => write("stderr", `${lines.join("\n")}\n\n${question} `))),
      Effect.andThen(readLine),
    ),
  handLinks: (makeLink, { open }) =>
    Effect.sync(() => {
      if (agentVariable() !== undefined) return false;
      if (hasTerminal()) write("stderr", `Your link, which works once: ${makeLink()}\n`);
      return (open && openInBrowser(makeLink())) || hasTerminal();
    }),
});
