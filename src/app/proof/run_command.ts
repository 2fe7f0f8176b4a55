// Runs a command and records what really happened. No lock is held while it runs.
import * as Effect from "effect/Effect";
import { deciding, reading, Refused } from "../../domain/errors.ts";
import { refusalOfWork } from "../../domain/lifecycle/work.ts";
import { LOCAL_FOLDER } from "../../domain/project/layout.ts";
import { confine, joinPath } from "../../domain/project/paths.ts";
import { commandLineOf } from "../../domain/proof/command_line.ts";
import { freshnessOf, standingRuns } from "../../domain/proof/proof.ts";
import { hashesOf } from "../../domain/proof/survey.ts";
import type { Run } from "../../domain/records/schemas.ts";
import { commandFor, commandOnActive } from "../../domain/tasks/location.ts";
import { isOver } from "../../domain/tasks/materials.ts";
import type { OpenTask } from "../../domain/tasks/task.ts";
import { Capture, type CaptureRequest } from "../../services/capture.ts";
import { Host } from "../../services/host.ts";
import { Product, surveyTask } from "../../services/product.ts";
import { Scanner } from "../../services/scanner.ts";
import { Store } from "../../services/store.ts";
import { Workspace } from "../../services/workspace.ts";
import { openDesk } from "../desk.ts";
import { addRecord, needsRepository, requireSurvey } from "../records/add_records.ts";
import { refusalOfTombstone } from "../tasks/change_task.ts";
import { startNewTask } from "../tasks/start.ts";
import { Git } from "../../services/git.ts";
import { examineTask } from "./gather.ts";

export interface RunOptions extends Pick<CaptureRequest, "raw" | "live" | "maxLogBytes" | "timeoutSeconds"> {
  readonly log: boolean;
}

export interface RunRequest extends Pick<Run, "mode" | "kind" | "why" | "check" | "argv" | "shell"> {
  /** Relative to the project. By default, where the caller is. */
  readonly cwd?: string;
}

/** How many paths a run's record names. The fingerprints cover all of them. */
const MOST_PATHS = 100;

/** Where a command's real words are kept when its record may not hold them. */
const replayFile = (key: string): string => `${LOCAL_FOLDER}/commands/${key.replace(/\W/g, "")}`;

/** The task that a run belongs to. With none named and none open, one is begun in the local store. */
export const taskToRunFor = Effect.fnUntraced(function* (reference: string | undefined) {
  if (!(yield* (yield* Git).inRepository)) return yield* needsRepository();
  yield* (yield* Store).settle;
  const scan = (yield* Scanner).task(reference);
  const found = yield* reference === undefined
    ? Effect.catchTag(scan, ["NoActiveTask", "TaskNotFound"], () => Effect.succeed(undefined))
    : scan;
  if (found === undefined || (reference === undefined && isOver(found))) {
    const wanted = { id: "implicit-work", budget: "simple", longRunning: false, local: true } as const;
    return (yield* startNewTask(wanted, undefined, { dryRun: false })).task;
  }
  yield* deciding(() => refusalOfTombstone(found) ?? refusalOfWork(found));
  if (found.marked && found.facts.audit?.values.startRecord === undefined) {
    return yield* new Refused({
      code: "wrong-state",
      message: `${found.id} was never started`,
      hint: commandFor(found, "task-start"),
    });
  }
  return found;
});

export const runCommand = Effect.fn("runCommand")(function* (task: OpenTask, request: RunRequest, options: RunOptions) {
  const { project } = yield* Workspace;
  const capture = yield* Capture;
  const product = yield* Product;
  const cwd = request.cwd ?? (project.workingFolder || ".");
  const id = (yield* openDesk).random(10);
  const transcript = options.log ? `transcripts/${id}.log` : null;

  const [survey, words, why] = yield* Effect.all([
    Effect.flatMap(surveyTask(product, task.folder, task.facts.record), requireSurvey),
    capture.redactWords(request.argv),
    capture.redactText(request.why),
  ], { concurrency: "unbounded" });
  const before = survey.snapshot;
  const { hasSecrets, ...line } = commandLineOf(request.argv, words, request.shell, {
    root: project.root,
    cwd,
    exists: (yield* Host).exists,
  });
  const captured = yield* capture.run({
    ...options,
    argv: request.argv,
    shell: request.shell,
    cwd: joinPath(project.root, cwd),
    transcript: transcript === null ? undefined : `${project.localFolder}/${transcript}`,
    scanner: project.settings.scanner,
  });
  const after = (yield* product.snapshot(task.facts.record?.exported ?? [])) ?? before;
  if (after.fingerprint !== before.fingerprint) yield* product.remember(before);
  const edited = after.fingerprint === before.fingerprint
    ? []
    : (yield* product.movedSince(before.fingerprint, after)) ?? [];
  yield* product.remember(after);

  const added = yield* addRecord(task.folder, ({ draft }) =>
    Effect.sync(() => {
      if (!line.exact && !hasSecrets) draft.write(replayFile(line.key), request.argv.join("\0"));
      return {
        id,
        type: "run",
        mode: request.mode,
        kind: request.kind,
        why,
        check: request.check,
        ...line,
        cwd,
        target: ".",
        branch: before.branch,
        gitSha: before.head,
        dirtyBefore: before.dirty.length > 0,
        dirtyAfter: after.dirty.length > 0,
        status: captured.status,
        exitCode: captured.exitCode,
        startedAt: captured.startedAt.toISOString(),
        endedAt: captured.endedAt.toISOString(),
        durationMs: captured.endedAt.getTime() - captured.startedAt.getTime(),
        timeoutSeconds: options.timeoutSeconds ?? null,
        timedOut: captured.status === "timed-out",
        transcript: transcript && `${LOCAL_FOLDER}/${transcript}`,
        transcriptBytes: captured.transcriptBytes,
        truncated: captured.truncated,
        redaction: options.raw ? "raw" : project.settings.scanner ? "external" : "builtin",
        redactions: captured.redactions,
        before: before.fingerprint,
        after: after.fingerprint,
        edited: edited.slice(0, MOST_PATHS),
        paths: hashesOf(before, Object.keys(survey.changed).slice(0, MOST_PATHS)),
      } as const;
    }), { evenIfOver: true });
  return {
    ...added,
    problem: captured.problem,
    survey: { snapshot: after, changed: hashesOf(after, [...Object.keys(survey.changed), ...after.dirty]) },
  };
});

/** The task's commands whose last run failed or is stale, as they are to be run again. */
export const commandsToRepeat = Effect.fn("commandsToRepeat")(function* (reference: string | undefined) {
  const { reader } = yield* Workspace;
  const { task, proof } = yield* examineTask(reference);
  yield* deciding(() => refusalOfTombstone(task) ?? refusalOfWork(task));
  const due = standingRuns(task.records).filter((run) =>
    run.status !== "passed" || freshnessOf(run, proof) !== "fresh"
  );
  const requests = yield* Effect.forEach(
    due,
    Effect.fnUntraced(function* (run) {
      const argv = run.exact ? run.argv : (yield* reading(() => reader.text(replayFile(run.key))))?.split("\0");
      if (argv !== undefined && confine(run.cwd) !== undefined) return { ...run, argv };
      return yield* new Refused({
        code: "cannot-repeat",
        message:
          `\`${run.command}\` was recorded without its secrets or absolute paths, so it cannot be repeated from the record`,
        hint: `Run it again with harness validate, or drop it: ${
          commandOnActive(task, "evidence dismiss", `${run.id} --reason "why"`)
        }`,
      });
    }),
  );
  return { task, requests };
});
