// `init` and `add-capability`: declare capabilities, and create the files that they need.
import * as Effect from "effect/Effect";
import type { Outcome } from "../../domain/changes/change.ts";
import { Draft } from "../../domain/changes/draft.ts";
import { deciding, reading, Refused } from "../../domain/errors.ts";
import { planUnionMerging } from "../../domain/project/attributes.ts";
import { type Capability, capabilityOf, withDependencies } from "../../domain/project/capabilities.ts";
import { type Layout, layoutV1, layoutV2, LOCAL_TASKS } from "../../domain/project/layout.ts";
import { addToRegistry, newManifest } from "../../domain/project/manifest.ts";
import type { Locale } from "../../domain/project/project.ts";
import type { Reader } from "../../domain/project/reader.ts";
import { planNpmScripts, planScaffold } from "../../domain/project/scaffold.ts";
import { Git, noIdentity } from "../../services/git.ts";
import { Store } from "../../services/store.ts";
import { Workspace } from "../../services/workspace.ts";
import type { WriteOptions } from "../desk.ts";

export interface SetUp {
  readonly layout: Layout;
  readonly locale: Locale;
  readonly capabilities: ReadonlyArray<Capability>;
  /** Files that were there already, and were left as they are. */
  readonly kept: ReadonlyArray<string>;
  readonly outcome: Outcome;
}

interface Wish {
  readonly capabilities: ReadonlyArray<Capability>;
  readonly locale: Locale | undefined;
  readonly layout?: Layout["name"] | undefined;
  readonly npmScripts?: boolean;
  /** Whether Git is told to merge the shared files by union, as it is for any new project. */
  readonly merging?: boolean;
}

const declare = Effect.fnUntraced(function* (draft: Draft, layout: Layout, capabilities: ReadonlyArray<Capability>) {
  const yaml = yield* Effect.promise(() => import("yaml"));
  const { addToManifest } = yield* Effect.promise(() => import("../../domain/project/manifest_v2.ts"));
  yield* reading(() =>
    draft.share(layout.manifest, (text) => {
      if (text === undefined) return undefined;
      return layout.name === "v1" ? addToRegistry(text, capabilities) : addToManifest(text, capabilities, yaml);
    })
  );
});

/** Declares one capability on the way to something else, in a project that declares any and lacks this one. */
export const draftCapability = Effect.fnUntraced(function* (draft: Draft, name: Capability) {
  const { layout, locale, mode, capabilities, unreadable } = (yield* Workspace).project;
  if (unreadable) return yield* unreadable;
  const had = capabilities.flatMap(({ name }) => capabilityOf(name) ?? []);
  if (mode === "legacy-compat" || had.includes(name)) return;
  yield* declare(draft, layout, [name]);
  yield* reading(() => planScaffold(draft, layout, locale, [name], withDependencies([...had, name])));
});

/** To macOS and Windows `Docs` and `docs` are one folder, and to Git they are two. */
function refusalOfNamesake(reader: Reader, { harnessRoot, name: layout }: Layout): Refused | undefined {
  const names = reader.list("").map(({ name }) => name).filter((name) => name.toLowerCase() === harnessRoot);
  return names.length === 0 || names.includes(harnessRoot) ? undefined : new Refused({
    code: "folder-case-differs",
    message: `The tasks would go in ${harnessRoot}/, which differs only in case from ${names[0]}/`,
    hint: `Rename that folder, or run: harness init --layout ${layout === "v1" ? "v2" : "v1"}`,
  });
}

export const planSetUp = Effect.fnUntraced(function* (wish: Wish) {
  const { project, reader } = yield* Workspace;
  const exists = project.mode !== "local";
  if (project.unreadable) return yield* project.unreadable;
  const declared = exists && project.mode !== "legacy-compat";
  const layout = exists ? project.layout : wish.layout === "v2" ? layoutV2() : layoutV1;
  const locale = declared ? project.locale : wish.locale ?? "en-US";
  const had = project.capabilities.flatMap(({ name }) => capabilityOf(name) ?? []);
  // Declaring anything ends an older project's leniency, unless it is declared too.
  const capabilities = withDependencies([
    ...had,
    ...wish.capabilities,
    ...exists && !declared ? ["safe-adoption" as const] : [],
  ]);

  if (!exists) yield* deciding(() => refusalOfNamesake(reader, layout));

  const draft = new Draft(reader);
  if (declared) yield* declare(draft, layout, capabilities);
  else draft.write(layout.manifest, newManifest(layout, locale, capabilities));
  const kept = yield* reading(() => planScaffold(draft, layout, locale, capabilities));
  if (wish.merging || !exists) yield* reading(() => planUnionMerging(draft, layout));
  if (wish.npmScripts) yield* deciding(() => planNpmScripts(draft));
  return { layout, locale, capabilities, kept, draft };
});

const setUp = Effect.fnUntraced(function* (wish: Wish, message: string, options: WriteOptions) {
  const transaction = yield* (yield* Store).begin(options);
  const { draft, ...planned } = yield* planSetUp(wish);
  return {
    ...planned,
    outcome: yield* transaction.apply(yield* reading(() => draft.toChange(message))),
  } satisfies SetUp;
}, Effect.scoped);

export const addCapabilities = (
  capabilities: ReadonlyArray<Capability>,
  locale: Locale | undefined,
  options: WriteOptions,
) => setUp({ capabilities, locale }, `chore(harness): add capability ${capabilities.join(", ")}`, options);

/** Starts a project, and its repository if there is none. Run again, it restores what is missing. */
export const initProject = Effect.fn("initProject")(function* (asked: Wish, options: WriteOptions) {
  const wish = { ...asked, merging: true };
  const { project } = yield* Workspace;
  const exists = project.mode !== "local";
  const git = yield* Git;
  if (exists && wish.layout !== undefined && wish.layout !== project.layout.name) {
    const message = `This project has layout ${project.layout.name}, and init does not change that`;
    return yield* new Refused({ code: "layout-differs", message, hint: "Leave out --layout." });
  }
  const extra = wish.capabilities.find((wanted) => !project.capabilities.some(({ name }) => name === wanted));
  if (exists && project.mode !== "legacy-compat" && extra !== undefined) {
    const message = `This project is set up already, without ${extra}`;
    return yield* new Refused({ code: "already-initialized", message, hint: `harness add-capability ${extra}` });
  }

  // Whatever can refuse does so before there is a repository or a lock to leave behind.
  yield* planSetUp(wish);
  if (project.settings.commit && (yield* git.identity) === undefined) return yield* noIdentity();
  if (!options.dryRun && !(yield* git.inRepository)) yield* git.init;
  return yield* setUp(wish, "chore(harness): set up the project", options);
});

export const initLocalStore = Effect.fn("initLocalStore")(function* ({ dryRun }: WriteOptions) {
  const transaction = yield* (yield* Store).begin({ dryRun, commits: false });
  const draft = new Draft((yield* Workspace).reader);
  return yield* transaction.apply(
    yield* reading(() => {
      draft.create(`${LOCAL_TASKS.folder}/.keep`, "");
      return draft.toChange(undefined);
    }),
  );
}, Effect.scoped);
