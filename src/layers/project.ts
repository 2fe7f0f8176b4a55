// The one place where the layers are put together.
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { Git } from "../services/git.ts";
import { Presets } from "../services/presets.ts";
import { Profiles } from "../services/profiles.ts";
import { Workspace } from "../services/workspace.ts";
import { openCache, withoutCache } from "./cache.ts";
import { makeGit } from "./git/live.ts";
import { LockLive } from "./lock.ts";
import { PersonLive } from "./person.ts";
import { FileSystemLive } from "./platform.ts";
import { makePresets } from "./presets.ts";
import { makeProfiles } from "./profiles/live.ts";
import { SandboxLive } from "./sandbox/live.ts";
import { scannerLayer } from "./scanner.ts";
import { StoreLive } from "./store/live.ts";
import { validatorLayer } from "./validator.ts";
import { makeWorkspace, type WorkspaceOptions } from "./workspace.ts";

export interface ProjectOptions extends WorkspaceOptions {
  readonly cache: boolean;
}

const root = Effect.map(Workspace, ({ project }) => project.root);

/** Every service, for one project. */
export function projectLayer(options: ProjectOptions) {
  const cacheFor = options.cache ? openCache : withoutCache;
  return Layer.mergeAll(StoreLive, scannerLayer(cacheFor), validatorLayer(cacheFor), PersonLive).pipe(
    Layer.provideMerge(Layer.mergeAll(
      Layer.effect(Git, Effect.map(root, makeGit)),
      Layer.effect(Presets, Effect.map(root, makePresets)),
      Layer.effect(Profiles, Effect.map(Workspace, ({ project }) => makeProfiles(project))),
      LockLive,
      SandboxLive,
      FileSystemLive,
    )),
    Layer.provideMerge(Layer.effect(Workspace, makeWorkspace(options, cacheFor))),
  );
}
