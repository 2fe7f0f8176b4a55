// Holds an unsealed confirmation against the commit that it names.
import { CONFIRMATION_KEYS } from "./audit.ts";
import { type Claim, claimInFile, confirmSubject, firstFileOf, type Verdict } from "./confirmation.ts";
import { FILE } from "./files.ts";
import { reviewedPlan } from "./plan.ts";

const BATCH_SUBJECT = "chore: confirm selected reviews";

export interface AuditedTask {
  readonly keys: ReadonlyArray<string>;
  /** Where the task is, then where it was before it was archived or its project changed layout. */
  readonly folders: readonly [string, ...Array<string>];
  readonly claim: Claim;
}

export interface AuditedCommit {
  readonly sha: string;
  readonly subject: string;
  readonly paths: ReadonlyArray<string>;
}

/** The folder that the task had when the commit was made. */
export const folderAt = ({ folders, claim }: AuditedTask, { paths }: AuditedCommit): string =>
  folders.find((folder) => paths.includes(`${folder}/${firstFileOf(claim)}`)) ?? folders[0];

export const failedAudit = (issue: string): Verdict => ({ issues: [`git-audit-${issue}`], changed: [], commit: null });

export function auditCommit(
  task: AuditedTask,
  commit: AuditedCommit,
  texts: { readonly recordThen?: string; readonly planThen?: string; readonly planNow?: string },
): Verdict {
  const { claim, keys } = task;
  const folder = folderAt(task, commit);
  const home = firstFileOf(claim);
  const expectedPaths = (home === FILE.index ? [FILE.index] : [FILE.progress, FILE.review])
    .map((file) => `${folder}/${file}`);
  const batch = commit.subject === BATCH_SUBJECT && home === FILE.index;
  const recorded = claimInFile(home, texts.recordThen ?? "");
  const holds = {
    "subject-mismatch": batch || keys.some((key) => commit.subject === confirmSubject(key)),
    "allowlist-mismatch": expectedPaths.every((path) => commit.paths.includes(path)) &&
      commit.paths.every((path) => batch ? path.endsWith(`/${FILE.index}`) : expectedPaths.includes(path)),
    // The commit cannot hold its own id; the one after it fills that in.
    "content-mismatch": CONFIRMATION_KEYS.every((key) =>
      key === "reviewCommitSha" || recorded?.values[key] === claim.values[key]
    ),
  };
  const { planThen = "", planNow = "" } = texts;
  const issues = Object.entries(holds).filter(([, ok]) => !ok).map(([issue]) => `git-audit-${issue}`);
  return {
    issues,
    changed: issues.length > 0 || planThen === planNow || reviewedPlan(planThen) === reviewedPlan(planNow)
      ? []
      : [FILE.plan],
    commit: { commitSha: commit.sha, subject: commit.subject, changedPaths: commit.paths, expectedPaths },
  };
}
