// Tests are named from the repository's root, and the project may lie below that.
import * as Effect from "effect/Effect";
import { ifReadable } from "../../domain/errors.ts";
import { seenFrom } from "../../domain/project/paths.ts";
import { Host } from "../../services/host.ts";
import { Workspace } from "../../services/workspace.ts";

export const repositoryPaths = Effect.gen(function* () {
  const { project: { root, prefix }, reader } = yield* Workspace;
  const host = yield* Host;
  const top = prefix === "" ? root : root.slice(0, -prefix.length - 1);
  const inProject = (path: string): string => seenFrom(prefix, path);
  return {
    top,
    inProject,
    isFile: (path: string) => ifReadable(() => reader.kind(inProject(path))) === "file",
    sourceOf: (path: string) => ifReadable(() => reader.text(inProject(path))) ?? "",
    /** A path that the user typed, from the repository's root; `undefined` if it is outside. */
    fromTyped: (typed: string) =>
      Effect.map(
        host.locate(typed),
        (absolute) => absolute.startsWith(`${top}/`) ? absolute.slice(top.length + 1) : undefined,
      ),
  };
});

export type RepositoryPaths = Effect.Success<typeof repositoryPaths>;
