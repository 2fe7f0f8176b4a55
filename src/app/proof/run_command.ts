// Runs a command and records what really happened. No lock is held while it runs.
import * as Effect from "effect/Effect";
import { deciding, reading, Refused } from "../../domain/errors.ts";
import { refusalOfWork } from "../../domain/lifecycle/work.ts";
import { LOCAL_FOLDER } from "../../domain/project/layout.ts";
import { confine, joinPath, seenFrom } from "../../domain/project/paths.ts";
import { commandLineOf } from "../../domain/proof/command_line.ts";
import { freshnessOf, MOST_RUN_PATHS, standingRuns } from "../../domain/proof/proof.ts";
import { hashesOf, surveyOf } from "../../domain/proof/survey.ts";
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
import { committable } from "../records/notes.ts";
import { activeTask } from "../tasks/active.ts";
import { refusalOfTombstone } from "../tasks/change_task.ts";
import { startNewTask } from "../tasks/start.ts";
import { Git } from "../../services/git.ts";
import { examineTask, gatherProof, leavingOut } from "./gather.ts";
import type { Binding } from "../contracts/bind_tests.ts";
import { splitTest } from "../../domain/contracts/items.ts";
import { lacksItsReport } from "../../domain/contracts/trace.ts";
import { repositoryPaths } from "../contracts/repository_paths.ts";

export interface RunOptions extends Pick<CaptureRequest, "raw" | "live" | "maxLogBytes" | "timeoutSeconds" | "cancel"> {
  readonly log: boolean;
}

export interface RunRequest extends Binding, Pick<Run, "mode" | "kind" | "why" | "check" | "argv" | "shell"> {
  /** Relative to the project. By default, where the caller is. */
  readonly cwd?: string;
}

/** Where a command's real words are kept when its record may not hold them. */
const replayFile = (key: string): string => `${LOCAL_FOLDER}/commands/${key.replace(/\W/g, "")}`;
/** The same for the path of its report, which may be outside the repository. */
const reportFile = (key: string): string => `${replayFile(key)}-report`;

export const IMPLICIT_TASK = "implicit-work";

/** The task that a run belongs to. With none named and none open, one is begun in the local store. */
export const taskToRunFor = Effect.fnUntraced(function* (reference: string | undefined) {
  if (!(yield* (yield* Git).inRepository)) return yield* needsRepository();
  yield* (yield* Store).settle;
  const found = reference === undefined ? yield* activeTask : yield* (yield* Scanner).task(reference);
  if (found === undefined || (reference === undefined && isOver(found))) {
    const wanted = { id: IMPLICIT_TASK, budget: "simple", longRunning: false, local: true } as const;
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

/** A task with a risk level runs the tests that bear on it, unless the profile itself asks for all of them. */
const refuseFullSuite = Effect.fnUntraced(function* (task: OpenTask, { argv, mode }: RunRequest) {
  const words = (line: string): string => line.trim().split(/\s+/).join(" ");
  const command = words(argv.join(" "));
  if (
    mode !== "validate" || task.facts.risk === null ||
    !(yield* Workspace).project.settings.risk.fullSuite.map(words).includes(command)
  ) return;
  if ((yield* gatherProof(task)).required.some((required) => words(required.command) === command)) return;
  const hint = "Run the test files that bear on the task, and name them with --covers.";
  return yield* new Refused({ code: "full-suite", message: `\`${command}\` is the project's full suite`, hint });
});

export const runCommand = Effect.fn("runCommand")(function* (task: OpenTask, request: RunRequest, options: RunOptions) {
  const { project } = yield* Workspace;
  const capture = yield* Capture;
  const product = yield* Product;
  const cwd = request.cwd ?? (project.workingFolder || ".");
  const id = (yield* openDesk).random(10);
  const transcript = options.log ? `transcripts/${id}.log` : null;

  yield* refuseFullSuite(task, request);
  const binds = request.covers?.length || request.phase || request.finding || request.junit;
  const bound = binds
    ? yield* (yield* Effect.promise(() => import("../contracts/bind_tests.ts"))).bindTests(
      task,
      request,
      request.argv,
      cwd,
    )
    : undefined;
  const { record } = leavingOut(task, bound?.leftOut ?? []).facts;

  const [survey, words, why] = yield* Effect.all([
    Effect.flatMap(surveyTask(product, task.folder, record), requireSurvey),
    capture.redactWords(request.argv),
    committable(request.why),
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
  const after = (yield* product.snapshot(record?.exported ?? [])) ?? before;
  if (after.fingerprint !== before.fingerprint) yield* product.remember(before);
  const edited = after.fingerprint === before.fingerprint
    ? []
    : (yield* product.movedSince(before.fingerprint, after)) ?? [];
  yield* product.remember(after);

  const settled = bound && (yield* bound.settle(captured.status));
  const added = yield* addRecord(task.folder, ({ draft }) =>
    Effect.sync(() => {
      if (!line.exact && !hasSecrets) draft.write(replayFile(line.key), request.argv.join("\0"));
      if (request.junit) draft.write(reportFile(line.key), request.junit);
      return {
        id,
        type: "run",
        mode: request.mode,
        kind: request.kind,
        why,
        check: request.check,
        ...line,
        ...settled?.fields,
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
        edited: edited.slice(0, MOST_RUN_PATHS),
        // What has changed since a RED run is its fix, so that one names them all.
        paths: hashesOf(
          before,
          Object.keys(survey.changed).slice(0, request.phase === "red" ? Infinity : MOST_RUN_PATHS),
        ),
      } as const;
    }), { evenIfOver: true });
  return {
    ...added,
    problem: captured.problem ?? settled?.problem,
    survey: surveyOf(after, [...survey.paths, ...after.dirty]),
  };
});

/** The task's commands whose last run failed or is stale, as they are to be run again. */
export const commandsToRepeat = Effect.fn("commandsToRepeat")(function* (reference: string | undefined) {
  const { reader } = yield* Workspace;
  const { task, proof } = yield* examineTask(reference);
  yield* deciding(() => refusalOfTombstone(task) ?? refusalOfWork(task));
  const requests: Array<RunRequest & Pick<Run, "timeoutSeconds">> = [];
  for (const run of standingRuns(task.records)) {
    if (run.status === "passed" && freshnessOf(run, proof) === "fresh") continue;
    const argv = run.exact ? run.argv : (yield* reading(() => reader.text(replayFile(run.key))))?.split("\0");
    const earlier = task.records.runs.filter(({ key }) => key === run.key);
    // Once a report has judged a command's tests, its exit code must not, or a skipped test would pass.
    const reported = earlier.findLast((one) => (one.byReport || one.junit) && (one === run || !lacksItsReport(one)));
    const junit = reported?.junit
      ? seenFrom(run.cwd, reported.junit)
      : reported && (yield* reading(() => reader.text(reportFile(run.key))));
    if (argv === undefined || confine(run.cwd) === undefined || (reported && !junit)) {
      return yield* new Refused({
        code: "cannot-repeat",
        message: `\`${run.command}\` cannot be repeated from its record, which ${
          run.provenance
            ? "came from CI"
            : argv && reported && !junit
            ? "does not say where its report is"
            : "lacks its secrets or absolute paths"
        }`,
        hint: `Run or attach it again, or drop it: ${
          commandOnActive(task, "evidence dismiss", `${run.id} --reason "why"`)
        }`,
      });
    }
    // It goes on covering all that it has ever covered, of the tests that are still there.
    const { isFile } = yield* repositoryPaths;
    const covers = earlier.filter((one) => junit || !lacksItsReport(one)).flatMap(({ covers = [] }) => covers)
      .filter((test) => /^TC-\d+$/.test(test) ? run.covers?.includes(test) : isFile(splitTest(test)[0]));
    requests.push({ ...run, argv, covers, junit, phase: undefined, finding: undefined });
  }
  return { task, requests };
});
