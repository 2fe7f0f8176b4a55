// Where an export may go, and how it is written there without becoming a change to the product.
import * as Effect from "effect/Effect";
import type { Draft } from "../../domain/changes/draft.ts";
import { reading, Refused } from "../../domain/errors.ts";
import { deskFor } from "../../domain/lifecycle/edit.ts";
import { V1_MANIFEST } from "../../domain/project/layout.ts";
import { baseName, isGitsOwn, isWithin, parentOf } from "../../domain/project/paths.ts";
import type { Reader } from "../../domain/project/reader.ts";
import { EXPORTS_FOLDER, ownedBy } from "../../domain/proof/owned.ts";
import type { Survey } from "../../domain/proof/survey.ts";
import { addPending } from "../../domain/records/pending.ts";
import { isOver } from "../../domain/tasks/materials.ts";
import type { OpenTask } from "../../domain/tasks/task.ts";
import { Host } from "../../services/host.ts";
import { Product, surveyTask } from "../../services/product.ts";
import { Scanner } from "../../services/scanner.ts";
import type { Transaction } from "../../services/store.ts";
import { Workspace } from "../../services/workspace.ts";
import { openDesk } from "../desk.ts";

export interface Destination {
  /** In the tool's folder for exports, among the product's files, or outside the repository. */
  readonly zone: "exports" | "product" | "outside";
  readonly reader: Reader;
  /** As `reader` takes it. */
  readonly path: string;
  /** Relative to the project or, outside it, absolute. */
  readonly shown: string;
}

export const cannotExport = (path: string, reason: string, hint = "Choose another path."): Refused =>
  new Refused({ code: "cannot-export", message: `Cannot export to ${path}: ${reason}`, hint });

export const defaultDestination = ({ shortId }: OpenTask) =>
  Effect.map(Workspace, ({ reader }): Destination => {
    const path = `${EXPORTS_FOLDER}/${shortId}`;
    return { zone: "exports", reader, path, shown: path };
  });

/** The place that a typed path names, from the working folder. */
export const destinationOf = Effect.fnUntraced(function* (typed: string) {
  const { project: { root, layout, localFolder }, reader } = yield* Workspace;
  const host = yield* Host;
  const absolute = yield* host.locate(typed);
  if (isWithin(root, absolute)) return yield* cannotExport(typed, "it is the project's folder, or one above it");
  const path = isWithin(absolute, root) ? absolute.slice(root.length + 1) : undefined;
  if (isGitsOwn(path ?? absolute)) return yield* cannotExport(typed, "it is Git's own");
  if (path !== undefined && isWithin(path, EXPORTS_FOLDER)) {
    return { zone: "exports", reader, path, shown: path } satisfies Destination;
  }
  if (isWithin(absolute, localFolder) || (path !== undefined && (path === V1_MANIFEST || ownedBy(layout)(path)))) {
    return yield* cannotExport(typed, "harness keeps its own files there");
  }
  if (path !== undefined) return { zone: "product", reader, path, shown: path } satisfies Destination;

  let top = root;
  while (top !== "" && !host.exists(`${top}/.git`)) top = parentOf(top);
  if (top !== "" && isWithin(absolute, top)) {
    return yield* cannotExport(
      typed,
      "it is outside the project but inside its repository, where it would count as a change",
    );
  }
  const outside = host.outside(parentOf(absolute));
  return { zone: "outside", reader: outside.reader, path: baseName(absolute), shown: absolute } satisfies Destination;
});

/** Records that a task is to be judged as if `paths` were as they are now, for as long as they hold exports. */
const exempt = Effect.fnUntraced(
  function* (draft: Draft, task: OpenTask, paths: ReadonlyArray<string>, known?: Survey) {
    const product = yield* Product;
    const added = paths.filter((path) =>
      !task.facts.record?.exported.some((one) => typeof one !== "string" && one.path === path)
    );
    const survey = added.length === 0
      ? undefined
      : known ?? (yield* surveyTask(product, task.folder, task.facts.record));
    if (survey === undefined) return;
    const entries = Object.fromEntries(added.map((path) => [path, product.entryAt(survey.snapshot, path)]));
    const { reader } = yield* Workspace;
    const gone = yield* reading(() =>
      added.find((path) => reader.kind(path) === undefined && (Object.hasOwn(survey.changed, path) || entries[path]))
    );
    if (gone !== undefined) {
      return yield* cannotExport(gone, "a file of the product was removed from there, and an export would hide that");
    }
    const { stamp } = deskFor(yield* openDesk, task);
    yield* reading(() => addPending(draft, task, { ...stamp(), type: "exported", entries }));
  },
);

/** Applies a draft of the destination. `paths` are all of the export's files, as its reader takes them. */
export const writeExport = Effect.fnUntraced(function* (
  transaction: Transaction,
  { task, survey }: { readonly task: OpenTask; readonly survey: Survey | undefined },
  { zone, shown }: Destination,
  draft: Draft,
  paths: ReadonlyArray<string>,
) {
  if (zone === "product") {
    yield* exempt(draft, task, paths, survey);
    // Exporting one task must not cost the one that is being worked on its proof.
    const active = task.active
      ? undefined
      : yield* Effect.orElseSucceed((yield* Scanner).task(undefined), () => undefined);
    if (active !== undefined && !isOver(active)) yield* exempt(draft, active, paths);
  }
  const change = yield* reading(() => draft.toChange(undefined));
  yield* zone === "outside" ? (yield* Host).outside(parentOf(shown)).apply(change) : transaction.apply(change);
});
