// A parent's Git, with the child repositories that its settings list counted in, whatever the parent's index says of them.
import * as Effect from "effect/Effect";
import { causeOf, GitFailed } from "../../domain/errors.ts";
import { SETTINGS_FILE } from "../../domain/project/layout.ts";
import { isWithin } from "../../domain/project/paths.ts";
import type { Start } from "../../domain/proof/snapshot.ts";
import { startIn } from "../../domain/proof/survey.ts";
import type { Child, Contents, Git, Sift } from "../../services/git.ts";
import { ifPresent, withSlashes } from "../files.ts";
import { nameToBinary } from "./bytes.ts";
import { below, movedInto, only, splice } from "./listing.ts";
import { makeGit } from "./live.ts";
import { findRepository, fromProject } from "./repository.ts";

const AT_ONCE = { concurrency: 4 };

/** Why `folder` is no repository's top, if it is not. */
function faultOf(folder: string): string | undefined {
  try {
    const real = ifPresent(() => withSlashes(Deno.realPathSync(folder)));
    if (real === undefined) return "is missing";
    if (real !== folder) return "is behind a symbolic link";
    return findRepository(folder, {})?.top === folder ? undefined : "has no .git";
  } catch (error) {
    return `cannot be read: ${causeOf(error)}`;
  }
}

const openChild = (root: string, path: string): Effect.Effect<Child, GitFailed> =>
  Effect.suspend(() => {
    const fault = faultOf(`${root}/${path}`);
    return fault === undefined ? Effect.succeed({ path, git: makeGit(`${root}/${path}`) }) : Effect.fail(
      new GitFailed({
        code: "child-missing",
        message: `The child repository ${path} ${fault}`,
        hint: `Clone it or add a worktree of it at ${path}, or take it out of children in ${SETTINGS_FILE}.`,
      }),
    );
  });

const inside = (child: string, paths: ReadonlyArray<string>): Array<string> => paths.map((path) => `${child}/${path}`);

function merged(whole: Contents, [path, child]: readonly [string, Contents | undefined]): Contents {
  const key = nameToBinary(fromProject(whole, path));
  return {
    ...whole,
    listing: splice(whole.listing, [
      { ...only(key), records: "" },
      { ...below(key), records: movedInto(key, child?.listing ?? "") },
    ]),
    dirty: [...whole.dirty, ...inside(path, child?.dirty ?? [])].sort(),
    untracked: [...whole.untracked, ...inside(path, child?.untracked ?? [])].sort(),
    nested: [...whole.nested, path, ...inside(path, child?.nested ?? [])],
  };
}

const changedIn = Effect.fnUntraced(function* ({ path, git }: Child, start: Start) {
  const base = start.children?.[path];
  const [changed, located] = yield* Effect.all(
    [git.changedSince(startIn(path, start)), git.locate(base ? [base] : [])],
    AT_ONCE,
  );
  // A checkout that has left the commit it began on has changed more than its new commits show, so all of it counts.
  const left = base && !located.get(base)?.reachable;
  return { ...changed, paths: [...left ? [path] : [], ...inside(path, changed.paths)] };
});

export function withChildren(parent: Git["Service"], root: string, paths: ReadonlyArray<string>): Git["Service"] {
  const children = Effect.forEach(paths, (path) => openChild(root, path));
  const holderOf = (file: string): string | undefined => paths.find((path) => isWithin(file, path));
  return {
    ...parent,
    children,

    contents: Effect.fnUntraced(function* (skip, unwanted) {
      const [own, theirs] = yield* Effect.all([
        parent.contents((path) => holderOf(path) !== undefined || skip(path), unwanted),
        Effect.forEach(
          yield* children,
          ({ path, git }) => Effect.map(git.contents((file) => skip(`${path}/${file}`)), (all) => [path, all] as const),
          AT_ONCE,
        ),
      ], AT_ONCE);
      return own && theirs.reduce(merged, own);
    }),

    changedSince: Effect.fnUntraced(function* (start: Start, sift?: Sift, unwanted?: ReadonlyArray<string>) {
      const all = yield* Effect.all(
        [parent.changedSince(start, sift, unwanted), ...(yield* children).map((child) => changedIn(child, start))],
        AT_ONCE,
      );
      return {
        paths: [...new Set(all.flatMap(({ paths }) => paths))].sort(),
        complete: all.every(({ complete }) => complete),
      };
    }),

    filesAt: Effect.fnUntraced(function* (files) {
      const texts = new Map<typeof files[number], string | undefined>();
      for (const [holder, held] of Map.groupBy(files, ({ path }) => holderOf(path))) {
        const read = holder === undefined ? yield* parent.filesAt(held) : yield* (yield* openChild(root, holder)).git
          .filesAt(held.map(({ sha, path }) => ({ sha, path: path.slice(holder.length + 1) })));
        held.forEach((file, index) => texts.set(file, read[index]));
      }
      return files.map((file) => texts.get(file));
    }),

    forMany: (starts, memory) =>
      Effect.map(parent.forMany(starts, memory), (walked) => withChildren(walked, root, paths)),
  };
}
