// Which tasks are free to be taken up, seen across a clone's work trees.
import { ifReadable } from "../errors.ts";
import { isLocal, type Layout } from "../project/layout.ts";
import { readTaskFacts } from "../tasks/facts.ts";
import { FILE } from "../tasks/files.ts";
import { taskRootsOf } from "../tasks/location.ts";
import { isUnbegun } from "../tasks/state.ts";
import type { Listing } from "../tasks/summary.ts";
import { pathIn } from "../tasks/task.ts";
import { claimsIn, holderOf, type TaskClaim, type WorkTree } from "./claims.ts";
import { findAmong, referencesOf } from "./graph.ts";
import { idOfDependency, unmetDependencies } from "./waiting.ts";
import { isOpen, type Ordered } from "./ordered.ts";
import { baseName, compareText } from "../project/paths.ts";

/** Why a task is not ready. */
export interface Hold {
  readonly kind: "over" | "begun" | "unreadable" | "waiting" | "claimed" | "elsewhere";
  /** Follows the task's id in a sentence. */
  readonly reason: string;
}

export interface Board {
  readonly tasks: ReadonlyArray<Listing>;
  readonly claimOn: (task: Ordered) => TaskClaim | undefined;
  /** The ids of the tasks that it still waits for. */
  readonly waitsFor: (task: Ordered) => Array<string>;
  /** `undefined` for a task that is ready. */
  readonly holdOn: (task: Listing) => Hold | undefined;
}

/** What has become of a task on another work tree's branch, which this one will not hear of until they merge. */
function fateIn(
  { reader }: WorkTree,
  layout: Layout,
  task: Listing,
  ownProgress: string | undefined,
): string | undefined {
  const progress = reader.text(pathIn(task, FILE.progress));
  if (progress === ownProgress) return undefined;
  if (progress === undefined) {
    const archives = taskRootsOf(layout, reader).filter(({ prefix }) => prefix === "");
    return archives.some(({ folder }) => reader.kind(`${folder}/${task.id}/${FILE.plan}`)) ? "put away" : undefined;
  }
  const { plan, progress: { state } } = readTaskFacts(reader, task.folder).facts;
  return plan.tombstone?.state ?? (isUnbegun(state.value) ? undefined : state.value);
}

export function boardOf(layout: Layout, tasks: ReadonlyArray<Listing>, trees: ReadonlyArray<WorkTree>): Board {
  const find = findAmong(tasks);
  const [here] = trees.filter(({ own }) => own);
  const others = trees.filter(({ own }) => !own);
  // A work tree that cannot be read, such as another user's, must not stop work in this one.
  const claims = trees.flatMap((tree) => ifReadable(() => claimsIn(tree)) ?? []);

  function claimOn(task: Ordered): TaskClaim | undefined {
    if (!isOpen(task)) return undefined;
    for (const claimIn of claims) {
      const claim = claimIn(task);
      if (claim !== undefined && (claim.own || !isLocal(task.folder))) return claim;
    }
  }

  const waitsFor = (task: Ordered): Array<string> =>
    isOpen(task) ? [...new Set(unmetDependencies(task, find).map(idOfDependency))] : [];

  function elsewhere(task: Listing): Hold | undefined {
    if (others.length === 0 || isLocal(task.folder)) return undefined;
    const ownProgress = here?.reader.text(pathIn(task, FILE.progress));
    for (const tree of others) {
      const fate = ifReadable(() => fateIn(tree, layout, task, ownProgress));
      if (fate !== undefined) return { kind: "elsewhere", reason: `is ${fate} in ${tree.root}` };
    }
  }

  function holdOn(task: Listing): Hold | undefined {
    if (!isOpen(task)) return { kind: "over", reason: task.fate === "finished" ? "is finished" : "was dropped" };
    const claim = claimOn(task);
    if (claim !== undefined) return { kind: "claimed", reason: `is claimed by ${holderOf(claim)}` };
    if (!isUnbegun(task.state)) return { kind: "begun", reason: `is ${task.state}` };
    if (task.unreadable.length > 0) return { kind: "unreadable", reason: "cannot be read; see harness check" };
    const waiting = waitsFor(task);
    return waiting.length > 0 ? { kind: "waiting", reason: `waits for ${waiting.join(", ")}` } : elsewhere(task);
  }

  return { tasks, claimOn, waitsFor, holdOn };
}

/** The ready tasks, oldest first. Each is looked at only when it is asked for. */
export const readyOn = ({ tasks, holdOn }: Board): IteratorObject<Listing> =>
  tasks.toSorted((a, b) => compareText(baseName(a.folder), baseName(b.folder))).values()
    .filter((task) => holdOn(task) === undefined);

/** The open tasks that are not ready, each with why. */
export const heldOn = ({ tasks, holdOn }: Board) =>
  tasks.filter(isOpen).flatMap((task) => {
    const hold = holdOn(task);
    return hold === undefined ? [] : { id: task.id, ...hold };
  });
/** The keys that a listed task has only if it has dependencies or a claim. */
export function teamRecord({ claimOn, waitsFor }: Board, task: Ordered) {
  const [dependsOn, claim] = [referencesOf(task), claimOn(task)];
  return { ...dependsOn.length > 0 && { dependsOn, waitsFor: waitsFor(task) }, ...claim && { claim } };
}
