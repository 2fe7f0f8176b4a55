import * as Effect from "effect/Effect";
import { ExternalRun } from "../../domain/contracts/external_run.ts";
import { digest } from "../../domain/digest.ts";
import { matchesKey } from "../../domain/tasks/location.ts";
import type { Run } from "../../domain/records/schemas.ts";
import { gatherProof, leavingOut } from "../proof/gather.ts";
import { addRecord, requireSurvey } from "../records/add_records.ts";
import { recordable } from "../records/notes.ts";
import { type Binding, bindTests } from "./bind_tests.ts";
import { readInput } from "./read_input.ts";
import { repositoryPaths } from "./repository_paths.ts";

/** Records a run that CI made, if it passed, and on the product as it is now. */
export const attachEvidence = Effect.fn("attachEvidence")(function* (
  reference: string | undefined,
  file: string,
  about: Binding & Pick<Run, "kind" | "check"> & { readonly why: string | undefined },
) {
  const { value: result, unless } = yield* readInput(file, ExternalRun, "result-invalid");
  const command = yield* recordable("command", result.command);
  const url = yield* recordable("url", result.provenance.url);
  const why = yield* recordable("--why", about.why ?? `${result.provenance.provider} ran it`);
  const paths = yield* repositoryPaths;
  const inRepository = file === "-" ? undefined : yield* paths.fromTyped(file);
  return yield* addRecord(
    reference,
    Effect.fnUntraced(function* ({ task, project }) {
      const bound = yield* bindTests(task, about, undefined, project.workingFolder || ".");
      const inputs = inRepository === undefined ? [] : [paths.inProject(inRepository)];
      const { snapshot } = yield* requireSurvey(
        (yield* gatherProof(leavingOut(task, [...inputs, ...bound.leftOut]))).survey,
      );
      const [started, ended] = [new Date(result.started_at), new Date(result.ended_at)];
      const checks: ReadonlyArray<readonly [boolean, string, ...Array<string>]> = [
        [matchesKey(result.task, task.id), `must be ${task.id}`, "task"],
        [result.exit_code === 0, "must be 0: only a passing run is imported", "exit_code"],
        [ended >= started, "is before started_at", "ended_at"],
        [result.provenance.commit === result.commit, "is not the run's commit", "provenance", "commit"],
        result.fingerprint === undefined
          ? [
            result.commit === snapshot.head && snapshot.dirty.length === 0,
            "is not HEAD, or there are uncommitted changes",
            "commit",
          ]
          : [result.fingerprint === snapshot.fingerprint, "is not that of the code as it is now", "fingerprint"],
      ];
      yield* unless(
        checks.filter(([holds]) => !holds).map(([, message, ...path]) => ({ code: "result-invalid", path, message })),
      );
      const { fields } = yield* bound.settle("passed");
      return {
        type: "run",
        mode: "validate",
        ...{ kind: about.kind, check: about.check, why, ...fields },
        ...{
          key: digest(`attached ${command}`).slice(0, 12),
          command,
          argv: [command],
          shell: true,
          exact: false,
          cwd: ".",
          target: ".",
        },
        ...{
          branch: snapshot.branch,
          gitSha: result.commit,
          dirtyBefore: false,
          dirtyAfter: false,
          status: "passed",
          exitCode: 0,
        },
        ...{
          startedAt: started.toISOString(),
          endedAt: ended.toISOString(),
          durationMs: ended.getTime() - started.getTime(),
        },
        ...{
          timeoutSeconds: null,
          timedOut: false,
          transcript: null,
          transcriptBytes: 0,
          truncated: false,
          redaction: "builtin",
          redactions: 0,
        },
        ...{ before: snapshot.fingerprint, after: snapshot.fingerprint, edited: [], paths: {} },
        provenance: {
          provider: result.provenance.provider,
          runId: String(result.provenance.run_id),
          url,
          stdoutSha256: result.stdout_sha256,
          stderrSha256: result.stderr_sha256,
          inputs,
        },
      } as const;
    }),
  );
});
