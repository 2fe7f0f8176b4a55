import { USUAL_BASES } from "../../domain/project/branches.ts";
import { readText } from "../files.ts";
import type { Repository } from "./repository.ts";

export interface Head {
  /** A full ref name, or `HEAD` when detached. */
  readonly ref: string;
  /** `null` before the first commit. */
  readonly sha: string | null;
}

export const isFullId = (text: string): boolean => /^([0-9a-f]{40}|[0-9a-f]{64})$/.test(text);

export const refFile = ({ gitDir, commonDir }: Repository, ref: string): string =>
  `${ref.startsWith("refs/") ? commonDir : gitDir}/${ref}`;

/** `null` when detached. */
export const branchOf = (ref: string): string | null => ref === "HEAD" ? null : ref.replace(/^refs\/heads\//, "");

/** The ref that the `HEAD` file names. */
export const headRef = (repository: Repository): string =>
  /^ref: (.+)/.exec(readText(refFile(repository, "HEAD")) ?? "")?.[1] ?? "HEAD";

export const REMOTES = ["origin", "upstream"];

/** The branches that everyone merges into: those with a usual name, and then each remote's default. */
export function sharedBranches(repository: Repository): Array<string> {
  const defaults = REMOTES.flatMap((remote) => {
    const link = readText(refFile(repository, `refs/remotes/${remote}/HEAD`)) ?? "";
    return /^ref: refs\/remotes\/[^/]+\/(.+)/.exec(link)?.[1] ?? [];
  });
  return [...new Set([...USUAL_BASES, ...defaults])];
}

/** HEAD, if plain files say what it is. They do after any commit, unless refs were packed or live in a reftable. */
export function looseHead(repository: Repository): Head | undefined {
  const ref = headRef(repository);
  const sha = readText(refFile(repository, ref))?.trimEnd();
  return sha !== undefined && isFullId(sha) ? { ref, sha } : undefined;
}
