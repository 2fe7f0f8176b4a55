// The tools that run a command. It gets no input and no terminal, and its output goes to the transcript alone.
import * as Effect from "effect/Effect";
import { dismissEvidence, listEvidence, readTranscript, showEvidence } from "../app/proof/evidence.ts";
import { DEFAULT_LOG_BYTES, planRuns, runInTurn } from "../app/proof/run_in_turn.ts";
import type { Run } from "../domain/records/schemas.ts";
import { withLf } from "../domain/text.ts";
import { dismissedStep, evidenceLines, outcomeLines, plannedLines, runLine } from "../present/runs.ts";
import { nextLines } from "../present/words.ts";
import { listed, needing, stepped } from "./answer.ts";
import type { InputOf } from "./tools.ts";

/** How much of its output's end a run answers with. Of a pass, a runner's closing count is enough. */
const TAIL = { proof: 300, other: 2000 };

// deno-lint-ignore no-control-regex
const COLOURS_AND_CURSOR = /\x1b\[[\d;?]*[A-Za-z]/g;

const plainOutput = (output: string): string => withLf(output).replace(COLOURS_AND_CURSOR, "").trimEnd();

function endOf(transcript: string, { mode, status }: Run): Array<string> {
  const most = mode === "validate" && status === "passed" ? TAIL.proof : TAIL.other;
  const output = plainOutput(transcript);
  if (output.length <= most) return output === "" ? [] : [output];
  return [`…${output.slice(-most).replace(/^.*\n/, "\n").toWellFormed()}`];
}

const running = (mode: Run["mode"]) =>
  Effect.fnUntraced(function* (input: InputOf<"validate">, cancel: AbortSignal) {
    const planned = yield* planRuns(input.task, { ...input, mode });
    const lines = plannedLines(planned);
    const timeoutSeconds = input.timeoutSeconds || undefined;
    const { runs, next } = yield* runInTurn(
      planned,
      { live: "none", log: true, raw: false, maxLogBytes: DEFAULT_LOG_BYTES, timeoutSeconds, cancel },
      (run, problem) =>
        Effect.map(
          Effect.orElseSucceed(readTranscript(run.id), () => null),
          (transcript) => void lines.push(...endOf(transcript ?? "", run), ...outcomeLines(run, problem)),
        ),
    );
    return { lines: [...lines, ...nextLines(next)], failed: runs.some(({ exitCode }) => exitCode !== 0) };
  });

export const RUN_TOOLS = {
  "validate": running("validate"),
  "capture": running("capture"),

  "evidence": Effect.fnUntraced(function* (input: InputOf<"evidence">) {
    if (input.action === "list") return listed((yield* listEvidence(input.task)).map(runLine).reverse());
    if (input.action === "show") {
      const shown = yield* showEvidence(input.task, (yield* needing(input, "run")).run);
      return { lines: evidenceLines(shown).map(plainOutput) };
    }
    const { run, reason } = yield* needing(input, "run", "reason");
    const { task, record } = yield* dismissEvidence(input.task, run, reason);
    return stepped(dismissedStep(task, record.run));
  }),
};
