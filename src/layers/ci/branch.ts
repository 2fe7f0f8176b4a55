// Every service, for judging the checkout as a branch: with its target's rules, and one look at Git for all its tasks.
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { refuse } from "../../domain/errors.ts";
import { Branch } from "../../services/branch.ts";
import type { Contents, Divergence, Git } from "../../services/git.ts";
import { withoutCache } from "../cache/cache.ts";
import { nameToBinary } from "../git/bytes.ts";
import { only, recordOf, splice } from "../git/listing.ts";
import { makeGit } from "../git/live.ts";
import { fromProject } from "../git/repository.ts";
import { servicesOf } from "../project.ts";
import { makeWorkspace, type WorkspaceOptions } from "../workspace/live.ts";
import { trustedWorkspace } from "./trusted.ts";

/** The branch's own files: without what a merge into its target brought, or what a job has left lying about. */
function ofBranch(contents: Contents, { beforeMerge }: Divergence): Contents {
  const [dirty, nested] = [new Set(contents.dirty), new Set(contents.nested)];
  const entries = new Map([
    ...[...beforeMerge].filter(([path]) => !dirty.has(path) && !nested.has(path)),
    ...contents.untracked.map((path) => [path, undefined] as const),
  ]);
  const replacements = [...entries].map(([path, entry]) => {
    const key = nameToBinary(fromProject(contents, path));
    return { ...only(key), records: recordOf(key, entry) };
  });
  return { ...contents, listing: splice(contents.listing, replacements), dirty: [], untracked: [] };
}

export const branchLayer = (options: WorkspaceOptions, since: string) =>
  Layer.unwrap(Effect.gen(function* () {
    const own = yield* makeWorkspace(options, withoutCache);
    const git = makeGit(own.project.root);
    const [divergence, contents] = yield* Effect.all([git.divergence(since), git.contents(() => false)], {
      concurrency: 2,
    });
    if (divergence === undefined || contents === undefined) {
      return yield* refuse("repository-missing", "--since needs a Git repository", "Run it in a clone of the project.");
    }
    const { workspace, layoutChanged } = yield* trustedWorkspace(own, git, divergence, since);
    const listed = ofBranch(contents, divergence);
    // The tasks' changed paths come from the branch as a whole, so history is not asked about each.
    const settled: Git["Service"] = {
      ...git,
      contents: () => Effect.succeed(listed),
      changedSince: () => Effect.succeed({ paths: [], complete: true }),
      forMany: () => Effect.succeed(settled),
      // Records that the branch removes are found by comparing it with its target.
      lastHolding: () => Effect.succeed(undefined),
    };
    const edited = new Set(contents.dirty).difference(new Set(contents.untracked));
    const changed = [...edited.union(new Set(divergence.changed))].sort();
    return Layer.merge(
      servicesOf(workspace, withoutCache, settled),
      Layer.succeed(Branch, { since, base: divergence.base, changed, visited: divergence.visited, layoutChanged }),
    );
  }));
