// The whole change from layout v1 to v2, as a draft.
import type { Move } from "../changes/change.ts";
import type { Draft } from "../changes/draft.ts";
import { ifReadable } from "../errors.ts";
import { readOutline } from "../markdown/outline.ts";
import { sectionAt } from "../markdown/sections.ts";
import { appendBlock } from "../markdown/splice.ts";
import { archiveOf, type Layout, layoutV1 } from "../project/layout.ts";
import { isWithin, nearestOf } from "../project/paths.ts";
import type { Reader } from "../project/reader.ts";
import { pendingFolder } from "../records/pending.ts";
import { activate } from "../tasks/active.ts";
import { readCloseoutRows, saysClosed, writeCloseoutStatus } from "../tasks/closeout.ts";
import { FILE } from "../tasks/files.ts";
import { locate } from "../tasks/location.ts";
import { recordsWithPending } from "../tasks/read_task.ts";
import { pathIn, type Task } from "../tasks/task.ts";
import { filesUnder, planMoves } from "./moves.ts";
import { ENTRY_FILES } from "./places.ts";
import { type Relocate, relocating, withMovedReferences } from "./references.ts";

export interface Restructuring {
  /** The project as it is. */
  readonly reader: Reader;
  readonly draft: Draft;
  /** The layout that it will have. */
  readonly layout: Layout;
  readonly routes: ReadonlyArray<Move>;
  /** The tasks of the old layout. */
  readonly tasks: ReadonlyArray<Task>;
}

type Rewrite = (text: string, file: Move) => string;

/** Whether a confirmation or a review is bound to the plan's exact text. */
const isPlanVouchedFor = (reader: Reader, task: Task): boolean =>
  task.facts.claim !== null ||
  (task.facts.record !== null && recordsWithPending(reader, task).events.some((event) => "documents" in event));

/** A task's file with its references rewritten, but for whatever a person has vouched for, and for its evidence. */
function rewrittenInTask(reader: Reader, task: Task, text: string, file: Move, rewrite: Rewrite): string {
  const name = file.from.slice(task.folder.length + 1);
  if (/^(?:artifacts|evidence)\//.test(name) && name !== FILE.artifacts) return text;
  if (name === FILE.plan && isPlanVouchedFor(reader, task)) return text;
  const { claim } = task.facts;
  if (name !== claim?.file) return rewrite(text, file);
  const outline = readOutline(text);
  const section = sectionAt(outline, outline.headings.findIndex(({ line }) => line.number === claim.line));
  const [start, end] = [section?.heading.line.start ?? 0, section?.end ?? text.length];
  return rewrite(text.slice(0, start), file) + text.slice(start, end) + rewrite(text.slice(end), file);
}

/** Layout v2 has no closeout table, so what a task's row says goes into the task's own walkthrough. */
function carryCloseouts({ reader, draft, tasks }: Restructuring, placeOf: Relocate, rewrite: Rewrite): void {
  const rows = readCloseoutRows(layoutV1, reader);
  for (const task of tasks) {
    const row = rows[task.folder];
    if (row === undefined) continue;
    const [own, linked] = [placeOf(pathIn(task, FILE.walkthrough)), row.walkthrough];
    const source = placeOf(linked || (layoutV1.closeoutTable ?? ""));
    if (draft.kind(own) === undefined) {
      const text = linked && rewrite(reader.text(linked) ?? "", { from: linked, to: own });
      draft.write(own, text || `# Walkthrough\n\nThis task had none. Its closeout is recorded in \`${source}\`.\n`);
    } else if (linked !== "") draft.edit(own, (outline) => [appendBlock(outline, `See also \`${source}\`.`)]);
    draft.edit(
      own,
      (outline) =>
        saysClosed(outline) === row.closed ? [] : writeCloseoutStatus(outline, row.closed ? "closed" : "pending"),
    );
  }
}

/** A task that leaves a module's `TASKS` folder gets a shorter id, by which this work tree must now know it. */
function followIds({ draft, layout, tasks }: Restructuring, placeOf: Relocate): void {
  const root = { folder: layout.modulesRoot, prefix: "MODULES" };
  for (const task of tasks.filter(({ module }) => module !== null)) {
    const moved = locate(layout, root, placeOf(task.folder).slice(root.folder.length + 1));
    if (moved.id === task.id) continue;
    const [from = "", to = ""] = [task, moved].map((one) => pendingFolder(one).slice(0, -1));
    if (draft.kind(from) !== undefined) draft.move(from, to);
    if (task.active) activate(draft, moved);
  }
}

export interface Restructured {
  /** Files that stand in the way. With any, the draft is of no use. */
  readonly clashes: ReadonlyArray<string>;
  /** Every file that moves, by its old path. */
  readonly moved: ReadonlyArray<string>;
  /** The files whose references were rewritten, by their old paths. */
  readonly rewritten: ReadonlyArray<string>;
}

export function planStructure(work: Restructuring): Restructured {
  const { reader, draft, layout, routes, tasks } = work;
  const files = filesUnder(reader, routes.map(({ from }) => from));
  const moved = [...files.keys()];
  const clashes = planMoves(draft, routes);
  if (clashes.length > 0) return { clashes, moved, rewritten: [] };

  const placeOf = relocating(routes);
  // These are archived as they are, and a reference to one means the file that takes its place.
  const meaningOf = relocating([
    ...routes,
    { from: layoutV1.ledger, to: layout.ledger },
    { from: layoutV1.manifest, to: layout.manifest },
    ...tasks.filter(({ walkthrough, facts }) => walkthrough !== "" && !facts.files.includes(FILE.walkthrough))
      .map((task) => ({ from: task.walkthrough, to: placeOf(pathIn(task, FILE.walkthrough)) })),
  ]);
  const rewrite: Rewrite = (text, file) =>
    withMovedReferences(text, file, meaningOf, (path) => files.has(path) || reader.kind(path) !== undefined);

  const byFolder = new Map(tasks.map((task) => [task.folder, task]));
  const rewritten: Array<string> = [];
  for (const [from, kind] of [...files, ...filesUnder(reader, ENTRY_FILES)]) {
    const file = { from, to: from === layoutV1.ledger && !reader.kind(layout.ledger) ? layout.ledger : placeOf(from) };
    if (kind !== "file" || !from.endsWith(".md") || isWithin(file.to, archiveOf(layout))) continue;
    // A file that is not text, or is too large to read, moves as it is.
    ifReadable(() => {
      const [text, task] = [reader.text(from) ?? "", byFolder.get(nearestOf(byFolder, from) ?? "")];
      const after = task === undefined ? rewrite(text, file) : rewrittenInTask(reader, task, text, file, rewrite);
      if (after !== text) rewritten.push(from);
      if (after !== text || file.to === layout.ledger) draft.write(file.to, after);
    });
  }
  carryCloseouts(work, placeOf, rewrite);
  followIds(work, placeOf);
  return { clashes, moved, rewritten };
}
