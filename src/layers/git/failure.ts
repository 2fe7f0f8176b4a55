import { GitFailed } from "../../domain/errors.ts";

export const asFailure = (error: unknown): GitFailed =>
  error instanceof GitFailed ? error : new GitFailed({
    code: "git-failed",
    message: `Cannot use the Git repository: ${error instanceof Error ? error.message : error}`,
    hint: "Check that it is readable and whole (git fsck), then try again.",
  });

export const busy = (reason: string, hint: string): GitFailed =>
  new GitFailed({ code: "git-busy", message: `Cannot commit: ${reason}`, hint });
