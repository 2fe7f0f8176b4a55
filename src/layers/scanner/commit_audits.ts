// Holds unsealed confirmations against Git: a fixed number of processes, however many tasks there are.
import * as Effect from "effect/Effect";
import { reading } from "../../domain/errors.ts";
import { auditCommit, type AuditedTask, failedAudit, folderAt } from "../../domain/tasks/commit_audit.ts";
import { type Claim, firstFileOf, type Verdict } from "../../domain/tasks/confirmation.ts";
import type { TaskFacts } from "../../domain/tasks/facts.ts";
import { FILE } from "../../domain/tasks/files.ts";
import { formerFolders, type TaskLocation } from "../../domain/tasks/location.ts";
import { keysOf, needsCommitAudit } from "../../domain/tasks/task.ts";
import type { Git } from "../../services/git.ts";
import type { Cache } from "../cache/cache.ts";

export interface ScannedTask {
  readonly location: TaskLocation;
  readonly facts: TaskFacts;
}

export const claimedCommit = ({ values }: Claim): string => values.reviewCommitSha?.toLowerCase() ?? "";

/** The verdicts by task folder. What a commit holds never changes and is cached; whether HEAD has it is always asked. */
export const auditConfirmations = Effect.fnUntraced(
  function* (git: Git["Service"], cache: Cache, scanned: ReadonlyArray<ScannedTask>) {
    const verdicts = new Map<string, Verdict>();
    const claims = scanned.flatMap(({ location, facts }): Array<AuditedTask> => {
      if (!needsCommitAudit(location, facts)) return [];
      const original = facts.plan.tombstone?.originalPath;
      return [{
        keys: keysOf(location, facts),
        folders: [location.folder, ...original ? [original] : [], ...formerFolders(location)],
        claim: facts.claim,
      }];
    });
    if (claims.length === 0) return verdicts;

    const idOf = ({ claim }: AuditedTask): string => claimedCommit(claim);
    const inRepository = yield* git.inRepository;
    const located = yield* git.locate([...new Set(claims.map(idOf))]);
    const pending = claims.flatMap((task) => {
      const commit = located.get(idOf(task));
      const key = `audit ${commit?.sha} ${task.folders[0]}`;
      const known = commit?.reachable
        ? cache.recall<Verdict>(key)
        : failedAudit(!inRepository ? "repository-missing" : commit ? "commit-not-reachable" : "commit-missing");
      if (known !== undefined) verdicts.set(task.folders[0], known);
      return known === undefined && commit !== undefined ? [{ task, key, sha: commit.sha }] : [];
    });

    const summaries = yield* git.summarize([...new Set(pending.map(({ sha }) => sha))]);
    const audits = pending.map(({ sha, ...rest }) => ({
      ...rest,
      commit: { sha, subject: "", paths: [], ...summaries.get(sha) },
    }));
    const texts = yield* git.filesAt(
      audits.flatMap(({ task, commit }) =>
        [firstFileOf(task.claim), FILE.plan].map((file) => ({
          sha: commit.sha,
          path: `${folderAt(task, commit)}/${file}`,
        }))
      ),
    );
    for (const [index, { task, key, commit }] of audits.entries()) {
      const [folder] = task.folders;
      const verdict = reading(() =>
        cache.memo(key, (reader) => {
          reader.kind(`${folder}/${task.claim.file}`); // The verdict lasts only as long as the claim's file does.
          const planNow = reader.text(`${folder}/${FILE.plan}`);
          return auditCommit(task, commit, { recordThen: texts[index * 2], planThen: texts[index * 2 + 1], planNow });
        })
      );
      verdicts.set(
        folder,
        yield* Effect.orElseSucceed(verdict, () => failedAudit("content-mismatch")),
      );
    }
    return verdicts;
  },
);
