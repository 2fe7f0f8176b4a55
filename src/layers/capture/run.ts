// One run: the command's output goes through the redactor and the scanner, then to the transcript and the screen.
import * as Effect from "effect/Effect";
import { causeOf, Refused, WriteFailed } from "../../domain/errors.ts";
import { Redactor } from "../../domain/redaction/redactor.ts";
import type { Captured, CaptureRequest } from "../../services/capture.ts";
import { Filter } from "./filter.ts";
import { spawn } from "./group.ts";
import { openOutput } from "./output.ts";
import { redactText, rules } from "./redaction.ts";
import { Screen } from "./screen.ts";
import { Supervisor } from "./supervisor.ts";
import { Transcript } from "./transcript.ts";

const NOT_STARTED = 127;
/** How long output may still come after the command has ended, from processes that it left behind. */
const LINGER_MS = 500;

type Ending = Pick<Captured, "status" | "exitCode" | "problem" | "endedAt">;

function whyNotStarted({ argv, shell }: CaptureRequest, error: unknown): string {
  const cause = causeOf(error).replace(/^Failed to spawn '.*?': /s, "").replace("entity not found", "no such program")
    .replace(/^No such cwd.*/s, "its working folder is missing");
  return redactText(rules(), `${shell ? "the shell" : argv[0] || '""'}: ${cause}`);
}

async function execute(
  request: CaptureRequest,
  supervisor: Supervisor,
  take: (chunk: Uint8Array) => Promise<void>,
): Promise<Ending> {
  const output = openOutput();
  let child: Deno.ChildProcess;
  try {
    child = spawn(request, output);
  } catch (error) {
    output.close();
    return {
      status: "not-started",
      exitCode: NOT_STARTED,
      problem: whyNotStarted(request, error),
      endedAt: new Date(),
    };
  }
  let reading = true;
  let lingering: ReturnType<typeof setTimeout> | undefined;
  const ended = supervisor.watch(child, request.timeoutSeconds).then((outcome) => {
    if (reading) lingering = setTimeout(output.stop, LINGER_MS);
    return { ...outcome, problem: undefined, endedAt: new Date() };
  });
  const cancel = () => supervisor.interrupt();
  if (request.cancel?.aborted) cancel();
  request.cancel?.addEventListener("abort", cancel);
  try {
    for await (const chunk of output.read(child)) await take(chunk);
  } finally {
    reading = false;
    if (lingering !== undefined) clearTimeout(lingering);
    output.close();
  }
  return await ended.finally(() => request.cancel?.removeEventListener("abort", cancel));
}

async function capture(request: CaptureRequest, supervisor: Supervisor): Promise<Captured> {
  const { raw, scanner = [], cwd } = request;
  const screen = new Screen(request.live);
  let transcript: Transcript | undefined = undefined;
  const publish = (chunk: Uint8Array) => {
    transcript?.write(chunk);
    return screen.show(chunk);
  };
  const filter = raw || scanner.length === 0 ? undefined : new Filter(scanner, cwd, publish);
  try {
    if (request.transcript !== undefined) transcript = new Transcript(request.transcript, request.maxLogBytes);
  } catch (error) {
    await filter?.close();
    throw error;
  }
  supervisor.onOverdue = () => {
    screen.abandon();
    filter?.abandon("was interrupted");
  };
  const pass = (chunk: Uint8Array) => filter?.write(chunk) ?? publish(chunk);
  const redactor = raw ? undefined : new Redactor(rules());

  const startedAt = new Date();
  const ending = await execute(request, supervisor, (chunk) => pass(redactor?.push(chunk) ?? chunk));
  if (redactor !== undefined) await pass(redactor.push(new Uint8Array(), true));

  const scannerProblem = await filter?.close();
  if (scannerProblem !== undefined) {
    const note = `the scanner ${scannerProblem}; output that it did not pass is withheld`;
    transcript?.note(note);
    await screen.show(new TextEncoder().encode(`\n[harness: ${note}]\n`));
  }
  if (ending.status === "timed-out") transcript?.note(`timed out after ${request.timeoutSeconds} s`);
  if (ending.status === "interrupted") transcript?.note("interrupted");
  if (ending.problem !== undefined) transcript?.note(`cannot start ${ending.problem}`);
  const failure = transcript?.close();
  if (failure !== undefined) throw failure;
  return {
    ...ending,
    startedAt,
    transcriptBytes: transcript?.bytes ?? 0,
    truncated: transcript?.truncated ?? false,
    redactions: redactor?.count ?? 0,
  };
}

export const run = (request: CaptureRequest): Effect.Effect<Captured, Refused | WriteFailed> =>
  Effect.callback((resume) => {
    const supervisor = new Supervisor();
    const finished = capture(request, supervisor).finally(() => supervisor.close()).then(
      (captured) => resume(Effect.succeed(captured)),
      (error) =>
        resume(error instanceof Refused || error instanceof WriteFailed ? Effect.fail(error) : Effect.die(error)),
    );
    // A fiber that is interrupted takes its command with it.
    return Effect.promise(() => (supervisor.interrupt(), finished));
  });
