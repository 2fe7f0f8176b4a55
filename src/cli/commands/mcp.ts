import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { build } from "../../build.ts";
import { write } from "../../layers/stdio.ts";
import { describe } from "../describe.ts";
import { common, text } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { untilStopped } from "../until_stopped.ts";

export const mcp = Command.make(
  "mcp",
  {
    target: text("target", "The project of a call that names no cwd (default: here)"),
    noLocalFiles: common.noLocalFiles,
  },
  Effect.fnUntraced(function* ({ target, noLocalFiles }) {
    // Whatever a tool runs is an agent's doing, even if it makes itself a terminal.
    Deno.env.set("HARNESS_MCP", "1");
    const { serve } = yield* Effect.promise(() => import("../../mcp/serve.ts"));
    yield* serve({
      version: build.version,
      input: Deno.stdin.readable,
      write,
      stopped: untilStopped,
      inProject: (project, orElse) =>
        inProject({ ...project, target: project.target ?? target, noLocalFiles, stays: true }, orElse),
    });
  }),
).pipe(describe("Serve an agent's commands as MCP tools, on standard input and output", "harness mcp"));
