import * as Effect from "effect/Effect";
import { causeOf, Unreadable } from "../../domain/errors.ts";
import { materialize } from "../../domain/presets/materialization.ts";
import { DEFAULT_LIMITS, type Limits, ScriptFailed, type ScriptResult } from "../../domain/presets/script.ts";
import type { ScriptRequest } from "../../services/sandbox.ts";
import { withSlashes } from "../files.ts";
import { runChild } from "./child.ts";
import { failureOf } from "./failure.ts";
import { buildStage, leavingsOf, removeStage } from "./stage.ts";

const A_DAY = 86_400;

/** The person who runs a script decides how long to wait for it, and its preset does not. */
function chosenLimits(): Partial<Limits> {
  const typed = Deno.env.get("HARNESS_SCRIPT_SECONDS");
  if (!typed) return {};
  const seconds = Number(typed);
  if (seconds > 0 && seconds <= A_DAY) return { seconds };
  throw new ScriptFailed({
    code: "sandbox-unavailable",
    message: `HARNESS_SCRIPT_SECONDS is ${JSON.stringify(typed)}`,
    hint: `Set it to a number of seconds, above 0 and at most ${A_DAY}, or unset it.`,
  });
}

async function runOnStage(request: ScriptRequest): Promise<ScriptResult> {
  const limits = { ...DEFAULT_LIMITS, ...request.limits, ...chosenLimits() };
  // Deno checks permissions against real paths, and the temporary folder is often behind a link.
  const root = withSlashes(Deno.realPathSync(Deno.makeTempDirSync({ prefix: "harness-preset-" })));
  try {
    const stage = buildStage(root, request, limits);
    const failure = failureOf(await runChild(stage, limits), root, limits);
    if (failure !== undefined) throw failure;
    return materialize(leavingsOf(stage), { ...request.project, writes: stage.writes, limits });
  } finally {
    removeStage(root);
  }
}

export const runScript = (request: ScriptRequest): Effect.Effect<ScriptResult, ScriptFailed | Unreadable> =>
  Effect.tryPromise({
    try: () => runOnStage(request),
    catch: (error) =>
      error instanceof ScriptFailed || error instanceof Unreadable ? error : new ScriptFailed({
        code: "sandbox-unavailable",
        message: `Cannot run the script in its temporary folder: ${causeOf(error)}`,
        hint: "Check that TMPDIR names a folder that is writable and has free space.",
      }),
  });
