// `agent install`, `uninstall` and `doctor`.
import * as Effect from "effect/Effect";
import { AGENT_NAMES, type AgentName } from "../../domain/agents/agents.ts";
import { type Ground, isInstalled, partsOf, standingOf } from "../../domain/agents/parts.ts";
import { type Kept, planInstall, planUninstall, type Site } from "../../domain/agents/plan.ts";
import { Draft } from "../../domain/changes/draft.ts";
import { reading } from "../../domain/errors.ts";
import { isGitsOwn, isWithin } from "../../domain/project/paths.ts";
import { Git } from "../../services/git.ts";
import { Host } from "../../services/host.ts";
import { Store } from "../../services/store.ts";
import { Workspace } from "../../services/workspace.ts";
import type { WriteOptions } from "../desk.ts";

const ground = Effect.gen(function* () {
  const { project: { root }, reader } = yield* Workspace;
  const { realPath } = yield* Host;
  const resolve = (path: string): string => {
    const real = realPath(`${root}/${path}`);
    const inside = real.slice(root.length + 1);
    return real.startsWith(`${root}/`) && !isGitsOwn(inside) ? inside : path;
  };
  return { reader, resolve } satisfies Ground;
});

/** Settings can hold a user's secrets, so nothing is committed if any of the files has uncommitted work in it. */
const change = Effect.fnUntraced(function* (subject: string, options: WriteOptions, plan: (site: Site) => Array<Kept>) {
  const transaction = yield* (yield* Store).begin(options);
  const { reader, resolve } = yield* ground;
  const draft = new Draft(reader);
  const kept = yield* reading(() => plan({ reader: draft, resolve }));
  const planned = yield* reading(() => draft.toChange(`chore(harness): ${subject}`));
  const isLocal = (yield* Workspace).project.mode === "local";
  const dirty = isLocal ? [] : yield* (yield* Git).status;
  const uncommitted = planned.files.map(({ path }) => path)
    .filter((file) => dirty.some(({ path }) => isWithin(file, path.replace(/\/$/, ""))));
  const commits = !isLocal && uncommitted.length === 0;
  const outcome = yield* transaction.apply(commits ? planned : { ...planned, message: undefined });
  return { outcome, kept, uncommitted };
}, Effect.scoped);

export type AgentChanged = Effect.Success<ReturnType<typeof change>>;

export const installAgent = (name: AgentName, options: WriteOptions & { readonly force: boolean }) =>
  change(`install for ${name}`, options, (site) => planInstall(site, name, options.force));

export const uninstallAgent = (name: AgentName, options: WriteOptions) =>
  change(`uninstall for ${name}`, options, (site) => planUninstall(site, name));

/** Hooks and MCP start the program by this name. */
export const isOnPath = Effect.map(Host, ({ onPath }) => onPath("harness"));

/** How each part stands, for one agent or else for every one that is installed. */
export const examineAgents = Effect.fn("examineAgents")(function* (name: AgentName | undefined) {
  const here = yield* ground;
  return yield* reading(() =>
    (name ? [name] : AGENT_NAMES.filter((one) => isInstalled(here, one))).map((agent) => ({
      agent,
      parts: partsOf(here, agent).map((part) => ({ part: part.name, file: part.file, status: standingOf(here, part) })),
    }))
  );
});
