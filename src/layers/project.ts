// The one place where the layers are put together.
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { Git } from "../services/git.ts";
import { Presets } from "../services/presets.ts";
import { Profiles } from "../services/profiles.ts";
import { Store } from "../services/store.ts";
import { Workspace } from "../services/workspace.ts";
import { type CacheFor, openCache, openHeldCache, withoutCache } from "./cache/cache.ts";
import { makeGit } from "./git/live.ts";
import { LockLive } from "./lock.ts";
import { PersonLive } from "./person.ts";
import { FileSystemLive } from "./platform.ts";
import { makePresets } from "./presets/live.ts";
import { makeProfiles } from "./profiles/live.ts";
import { SandboxLive } from "./sandbox/live.ts";
import { scannerLayer } from "./scanner/live.ts";
import { SignaturesLive } from "./signing/live.ts";
import { hasJournal } from "./store/journal.ts";
import { StoreLive } from "./store/live.ts";
import { validatorLayer } from "./validator.ts";
import { WorkTreesLive } from "./work_trees.ts";
import { makeWorkspace, type WorkspaceOptions } from "./workspace/live.ts";
import { Product } from "../services/product.ts";
import { CaptureLive } from "./capture/live.ts";
import { HostLive } from "./host/live.ts";
import { makeProduct } from "./product/live.ts";

export interface ProjectOptions extends WorkspaceOptions {
  /** `held` keeps it in memory, for a process that stays. */
  readonly cache: boolean | "held";
  /** Leaves even an interrupted change as it is. */
  readonly readOnly?: boolean | undefined;
}

const root = Effect.map(Workspace, ({ project }) => project.root);

const withListedChildren = Effect.fnUntraced(function* (git: Git["Service"]) {
  const { root, settings: { children } } = (yield* Workspace).project;
  if (children.length === 0) return git;
  return (yield* Effect.promise(() => import("./git/children.ts"))).withChildren(git, root, children);
});

export function servicesOf(
  workspace: Workspace["Service"],
  cacheFor: CacheFor,
  git = makeGit(workspace.project.root, undefined, cacheFor === openHeldCache),
) {
  return Layer.mergeAll(StoreLive, scannerLayer(cacheFor), validatorLayer(cacheFor), PersonLive, SignaturesLive).pipe(
    Layer.provideMerge(Layer.effect(
      Product,
      Effect.gen(function* () {
        const { project: { layout, localFolder }, reader } = yield* Workspace;
        return makeProduct({ git: yield* Git, layout, reader, localFolder });
      }),
    )),
    Layer.provideMerge(Layer.mergeAll(
      Layer.effect(Git, withListedChildren(git)),
      Layer.effect(Presets, Effect.map(root, makePresets)),
      Layer.effect(Profiles, Effect.map(Workspace, ({ project, reader }) => makeProfiles(project, reader))),
      LockLive,
      WorkTreesLive,
      CaptureLive,
      HostLive,
      SandboxLive,
      FileSystemLive,
    )),
    Layer.provideMerge(Layer.succeed(Workspace, workspace)),
  );
}

/** Every service, for one project. */
export const projectLayer = (options: ProjectOptions) =>
  Layer.unwrap(Effect.gen(function* () {
    const cacheFor = options.cache === "held" ? openHeldCache : options.cache ? openCache : withoutCache;
    const found = yield* makeWorkspace(options, cacheFor);
    if (options.readOnly || !hasJournal(found.project)) return servicesOf(found, cacheFor);
    // Undoing an interrupted change can take back the very manifest that was just read, so it is read again.
    yield* Effect.flatMap(Store, ({ settle }) => settle).pipe(
      Effect.provide(servicesOf(found, cacheFor), { local: true }),
    );
    return servicesOf(yield* makeWorkspace(options, cacheFor), cacheFor);
  }));
