import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { answerHook } from "../../app/agents/hooks.ts";
import { AGENT_NAMES, type Hook } from "../../domain/agents/agents.ts";
import { deciding } from "../../domain/errors.ts";
import { NO_TASK } from "../../domain/hooks/briefing.ts";
import { malformed, readCall, replyOf } from "../../domain/hooks/protocol.ts";
import { isTerminal } from "../../layers/stdio.ts";
import { Host } from "../../services/host.ts";
import { describe } from "../describe.ts";
import { choice } from "../flags.ts";
import { inProject, onHost } from "../in_project.ts";
import { printJson } from "../output.ts";

const flags = { agent: choice("agent", AGENT_NAMES, "Whose settings run the hook (default: told from the input)") };

const standardInput = Effect.flatMap(Host, ({ readNamed }) => readNamed("-")).pipe(
  Effect.mapError(({ reason }) => malformed(`cannot be read. ${reason}`)),
);

const commandFor = (hook: Hook) =>
  Command.make(
    hook,
    flags,
    Effect.fnUntraced(function* ({ agent }) {
      // A person who tries the hook has nothing to send.
      const input = isTerminal("stdin") ? "{}" : yield* onHost(standardInput);
      const call = yield* deciding(() => readCall(input, agent));
      if (hook === "stop" && (call.continued || call.cutShort)) return;
      let said: string | undefined;
      for (const target of call.folders) {
        const text = yield* answerHook(hook, call, agent).pipe(
          inProject({ target, neverWaits: true }),
          Effect.catchIf(({ code }) => code === "no-project", () => Effect.succeed(undefined)),
        );
        said = text ?? said;
        // Another root of the workspace may have a task under way.
        if (said !== undefined && said !== NO_TASK) break;
      }
      if (said !== undefined) yield* printJson(replyOf(hook, call, said));
    }),
  );

export const hook = Command.make("hook").pipe(
  Command.withSubcommands([
    commandFor("session-start").pipe(describe("Tell a new session the active task and its next step")),
    commandFor("stop").pipe(describe("Hold a turn, once, if code changed and has no fresh proof")),
  ]),
  describe("Answer an agent's hook, whose JSON is on standard input", "echo '{}' | harness hook session-start"),
);
