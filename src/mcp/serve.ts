// Answers each call in the project that it names, which is opened for that call alone.
import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import type { Failure } from "../domain/errors.ts";
import { defectOf, failureLines } from "../present/failures.ts";
import type { Answer } from "./answer.ts";
import type { Connection } from "./protocol.ts";
import { RECORD_TOOLS } from "./record_tools.ts";
import { RUN_TOOLS } from "./run_tools.ts";
import { TASK_TOOLS } from "./task_tools.ts";
import type { InputOf, ToolName } from "./tools.ts";

const EVERY_TOOL = { ...TASK_TOOLS, ...RECORD_TOOLS, ...RUN_TOOLS };

type Services = Effect.Services<ReturnType<typeof EVERY_TOOL[ToolName]>>;
type Work = Effect.Effect<Answer, Failure, Services>;

const HANDLERS: { readonly [Name in ToolName]: (input: InputOf<Name>, cancel: AbortSignal) => Work } = EVERY_TOOL;

/** These also work in a repository that has no harness yet. */
const ANYWHERE: ReadonlyArray<ToolName> = ["start", "next", "brief", "validate", "capture"];

/** How long a command may go on once the client has closed our input. */
const GRACE_MS = 1000;

export interface Surroundings extends Pick<Connection, "version" | "write"> {
  readonly input: ReadableStream<Uint8Array>;
  /** Ends when the process is asked to. */
  readonly stopped: Effect.Effect<void>;
  readonly inProject: (
    project: { readonly target: string | undefined; readonly readOnly: boolean },
    orElse: "anywhere" | undefined,
  ) => (work: Work) => Effect.Effect<Answer, Failure>;
}

export const serve = Effect.fnUntraced(function* ({ inProject, stopped, input, ...streams }: Surroundings) {
  const run = Effect.runPromiseWith(yield* Effect.context<never>());
  const closing = new AbortController();
  yield* Effect.forkChild(Effect.andThen(stopped, Effect.sync(() => closing.abort())), { startImmediately: true });

  async function* untilClosed(): AsyncIterable<Uint8Array> {
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
    const end = () => writable.close();
    input.pipeTo(writable, { signal: closing.signal, preventAbort: true }).catch(end);
    yield* readable;
    setTimeout(() => closing.abort(), GRACE_MS);
  }

  // A call is never cut short, so no change is left half made. Cancelling one ends the command that it runs.
  const call: Connection["call"] = (name, given, cancel) =>
    Effect.suspend(() => HANDLERS[name](given, AbortSignal.any([cancel, closing.signal]))).pipe(
      inProject({ target: given.cwd, readOnly: name === "brief" }, ANYWHERE.includes(name) ? "anywhere" : undefined),
      Effect.catchCause((cause) => {
        const failure = cause.reasons.find(Cause.isFailReason)?.error ?? defectOf(cause);
        return Effect.succeed({ lines: failureLines(failure), failed: true });
      }),
      Effect.map(({ lines, failed = false }) => ({ text: lines.join("\n"), failed })),
      run,
    );

  const { speak } = yield* Effect.promise(() => import("./protocol.ts"));
  yield* Effect.promise(() => speak({ ...streams, input: untilClosed(), call }));
});
