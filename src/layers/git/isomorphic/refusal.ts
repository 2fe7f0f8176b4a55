import { GitFailed } from "../../../domain/errors.ts";

export const notPlain = (feature: string): GitFailed =>
  new GitFailed({
    code: "git-unsupported",
    message: `git is not on PATH, and the built-in Git cannot safely handle ${feature}`,
    hint: "Install Git, or put it on PATH, and try again.",
  });
