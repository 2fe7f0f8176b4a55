// `migrate-structure`: from layout v1 to v2, as one change.
import * as Effect from "effect/Effect";
import { Draft } from "../../domain/changes/draft.ts";
import { reading, Refused } from "../../domain/errors.ts";
import { modulesOf } from "../../domain/migration/modules.ts";
import { adding, editModules } from "../../domain/modules/register.ts";
import { routesTo } from "../../domain/migration/moves.ts";
import { placesIn } from "../../domain/migration/places.ts";
import { lossesOf, refusalOfLosses, staleAfter } from "../../domain/migration/preserved.ts";
import { type Relocate, relocating } from "../../domain/migration/references.ts";
import { planStructure } from "../../domain/migration/structure.ts";
import { probeLocale } from "../../domain/migration/locale.ts";
import { planUnionMerging } from "../../domain/project/attributes.ts";
import { capabilitiesNamed, withDependencies } from "../../domain/project/capabilities.ts";
import { ATTRIBUTES_FILE, isLocal, type Layout, layoutV1, layoutV2 } from "../../domain/project/layout.ts";
import { newManifest, readRegistry } from "../../domain/project/manifest.ts";
import { addToManifest } from "../../domain/project/manifest_v2.ts";
import type { Task } from "../../domain/tasks/task.ts";
import { named } from "../../domain/text.ts";
import { Git } from "../../services/git.ts";
import { Scanner } from "../../services/scanner.ts";
import { Store } from "../../services/store.ts";
import { Workspace } from "../../services/workspace.ts";
import { type Progress, requireCleanTree, requireCommittedStore } from "./guards.ts";

export interface StructureRequest {
  readonly apply: boolean;
  /** Whether folders that exist already are merged into. No file is ever replaced. */
  readonly force: boolean;
}

const inTheWay = (paths: ReadonlyArray<string>, hint: string): Refused =>
  new Refused({ code: "destination-exists", message: `These are in the way: ${named(paths)}`, hint });

/** Declares in the new manifest all that the old layout did. A project that declared nothing stays as lenient. */
const planManifest = Effect.fnUntraced(
  function* (draft: Draft, layout: Layout, tasks: ReadonlyArray<Task>, placeOf: Relocate) {
    const { project, reader } = yield* Workspace;
    const yaml = yield* Effect.promise(() => import("yaml"));
    const registry = yield* reading(() => reader.text(layoutV1.manifest));
    const declared = registry === undefined ? undefined : yield* reading(() => readRegistry(registry));
    const had = capabilitiesNamed(declared?.capabilities.map(({ name }) => name) ?? ["safe-adoption"]);
    if (had instanceof Refused) return yield* had;
    return yield* reading(() => {
      const names = withDependencies(had);
      const locale = project.layout === layout
        ? project.locale
        : declared?.locale ?? probeLocale(layoutV1, reader, tasks).suggested;
      const text = addToManifest(reader.text(layout.manifest) ?? newManifest(layout, locale, names), names, yaml);
      const modules = modulesOf(reader, layout, placeOf);
      draft.write(layout.manifest, editModules(yaml, layout, text, adding(layout, modules)));
      return { locale, names, modules: modules.map(({ key }) => key) };
    });
  },
);

/** A move must neither publish a file that Git ignores, nor take a tracked one out of the repository. */
const refusalOfIgnored = Effect.fnUntraced(function* (moved: ReadonlyArray<string>, placeOf: Relocate) {
  const git = yield* Git;
  const tracked = new Set(yield* git.tracked([layoutV1.harnessRoot, layoutV1.manifest]));
  const before = yield* git.ignored(moved.filter((path) => !tracked.has(path)), []);
  const after = yield* git.ignored(moved.map(placeOf), moved.map((from) => ({ from, to: placeOf(from) })));
  const changed = moved.filter((path) => after.has(placeOf(path)) ? tracked.has(path) : before.has(path));
  return changed.length === 0 ? undefined : new Refused({
    code: "ignore-rules-differ",
    message: `Git would ignore these where it now tracks them, or the reverse: ${named(changed.map(placeOf))}`,
    hint:
      "Make the ignore rules treat the new paths as the old ones (see git check-ignore -v), commit, and run this again.",
  });
});

export const migrateStructure = Effect.fn("migrateStructure")(
  function* ({ apply, force }: StructureRequest, progress: Progress) {
    const { project, reader } = yield* Workspace;
    const scanner = yield* Scanner;
    yield* requireCommittedStore;
    const transaction = yield* (yield* Store).begin({ dryRun: !apply });
    const isV2 = project.layout.name === "v2";
    const layout = isV2 ? project.layout : layoutV2();
    const has = (path: string): boolean => reader.kind(path) !== undefined;
    const places = yield* reading(() => placesIn(layout).filter(({ from, to }) => from !== to && has(from)));
    // Beside a v2 project, a docs folder is the user's own unless it holds what only the old layout has.
    const isOld = places.some(({ from }) => from === layoutV1.planningRoot || from === layoutV1.manifest);
    if (isV2 && !isOld) return { project, layout, migration: undefined };
    if (apply) yield* requireCleanTree();

    yield* progress("Reading the tasks");
    const { tasks: inView } = yield* scanner.all({ full: false });
    const tasks = (isV2 ? (yield* scanner.drafted(layoutV1, reader)).tasks : inView).filter((t) => !isLocal(t.folder));
    const before = isV2 ? [...inView, ...tasks] : inView;

    yield* progress(`Planning the move of ${tasks.length} tasks`);
    const draft = new Draft(reader);
    const routes = routesTo(layout, tasks);
    const placeOf = relocating(routes);
    const taken = yield* reading(() => [layout.manifest, ...places.map(({ to }) => to)].filter(has));
    const { clashes, moved, rewritten } = yield* reading(() => planStructure({ reader, draft, layout, routes, tasks }));
    const declared = yield* planManifest(draft, layout, tasks, placeOf);
    yield* reading(() => planUnionMerging(draft, layout));

    yield* progress("Checking that every task survives");
    const obstacle = clashes.length > 0
      ? inTheWay(clashes, "Each differs from the file that would move there. Keep one of the two, and run this again.")
      : taken.length > 0 && !force
      ? inTheWay(taken, "Add --force to merge into them. It replaces no file.")
      : (yield* refusalOfIgnored(moved, placeOf)) ?? refusalOfLosses([
        ...lossesOf(before, (yield* scanner.drafted(layout, draft)).tasks, placeOf),
        ...staleAfter(before, new Set([...moved, ...rewritten, layout.manifest, ATTRIBUTES_FILE])),
      ]);
    if (apply && obstacle) return yield* obstacle;

    const folders = [layoutV1.planningRoot, layout.planningRoot, ...places.flatMap(({ from, to }) => [from, to])];
    const change = yield* reading(() => draft.toChange("chore(harness): move to layout v2", folders));
    if (apply) yield* progress(`Moving ${moved.length} files`);
    const outcome = obstacle ? undefined : yield* transaction.apply(change);
    return { project, layout, migration: { places, tasks: before.length, declared, rewritten, obstacle, outcome } };
  },
  Effect.scoped,
);
