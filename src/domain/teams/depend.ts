// Adding and dropping dependencies. It reads the plans that they lead to, and no others.
import { refuse, type Refused } from "../errors.ts";
import type { Desk } from "../lifecycle/edit.ts";
import { listOf } from "../markdown/inline.ts";
import { readOutline } from "../markdown/outline.ts";
import { isLocal } from "../project/layout.ts";
import { listingOnce } from "../project/reader.ts";
import { FILE } from "../tasks/files.ts";
import { commandFor, type TaskLocation } from "../tasks/location.ts";
import { readPlan } from "../tasks/plan.ts";
import { resolveTask, type TaskAmbiguous, type TaskNotFound } from "../tasks/resolve.ts";
import { pathIn } from "../tasks/task.ts";
import { setHeadList } from "../markdown/head_list.ts";
import { dependencyList, DEPENDS_ON } from "./dependency_line.ts";
import { cyclesFrom, dependenciesOf, type Find, type Linked, linksOf, referencesOf, showCycle } from "./graph.ts";

type Refusal = Refused | TaskNotFound | TaskAmbiguous;
type Read = Linked & { readonly deleted: boolean };

/** The tasks as the draft has them now. */
function lookUp({ project: { layout }, draft }: Desk) {
  const reader = listingOnce(draft);
  const known = new Map<string, Read>();
  const at = ({ id, folder, module }: TaskLocation): Read =>
    known.getOrInsertComputed(folder, () => {
      const plan = readPlan(readOutline(draft.text(pathIn({ folder }, FILE.plan)) ?? ""));
      return { id, folder, module, links: linksOf(plan), deleted: plan.tombstone?.state === "soft-deleted" };
    });
  const resolve = (reference: string): Read | Refusal => {
    const location = resolveTask(layout, reader, reference);
    return location instanceof Error ? location : at(location);
  };
  const find: Find<Read> = (reference) => {
    const task = resolve(reference);
    return task instanceof Error ? undefined : task;
  };
  return { at, resolve, find };
}

/** Refuses a draft in which any of these tasks would wait for itself. */
export function refusalOfCycle(desk: Desk, locations: ReadonlyArray<TaskLocation>): Refused | undefined {
  const { at, find } = lookUp(desk);
  const tasks = locations.map(at);
  const cycle = cyclesFrom(tasks, find).find((cycle) => cycle.some((task) => tasks.includes(task)));
  return cycle && refuse(
    "dependency-cycle",
    `These tasks would wait for each other: ${showCycle(cycle)}`,
    "Leave this out, or first drop another link: harness task-depend <task> --drop <its dependency>",
  );
}

/** A committed plan names no local task, which no other clone has. */
export function refusalOfLocalDependency(desk: Desk, locations: ReadonlyArray<TaskLocation>): Refused | undefined {
  const { at, find } = lookUp(desk);
  const named = locations.flatMap((task) => isLocal(task.folder) ? [] : referencesOf(at(task)).map(find));
  const local = named.find((task) => task !== undefined && isLocal(task.folder));
  return local &&
    refuse("dependency-local", `${local.id} is on this machine only`, commandFor({ id: local.id }, "promote"));
}

export interface Rewiring {
  readonly task: TaskLocation;
  /** Each is a task's id or name, or several with commas between. */
  readonly add: ReadonlyArray<string>;
  readonly drop?: ReadonlyArray<string>;
}

function rewired({ at, resolve, find }: ReturnType<typeof lookUp>, wanted: Rewiring): Array<string> | Refusal {
  const of = at(wanted.task);
  const idOf = (reference: string): string => find(reference)?.id ?? reference;
  let references = [...referencesOf(of)];
  for (const typed of wanted.drop?.flatMap(listOf) ?? []) {
    const successors = dependenciesOf(of, find).filter(({ task }) => task?.id === idOf(typed));
    const meant = (one: string) => idOf(one) === idOf(typed) || successors.some(({ reference }) => reference === one);
    if (!referencesOf(of).some(meant)) {
      const hint = `It depends on ${referencesOf(of).join(", ") || "nothing"}.`;
      return refuse("dependency-not-found", `${of.id} does not depend on "${typed}"`, hint);
    }
    references = references.filter((one) => !meant(one));
  }
  for (const typed of wanted.add.flatMap(listOf)) {
    const task = resolve(typed);
    if (task instanceof Error) return task;
    if (task.deleted) {
      return refuse("dependency-dropped", `${task.id} was deleted`, commandFor({ id: task.id }, "task-reopen"));
    }
    if (!references.some((one) => idOf(one) === task.id)) references.push(task.id);
  }
  return references;
}

export function planDependencies(desk: Desk, wanted: ReadonlyArray<Rewiring>): Refusal | undefined {
  const before = lookUp(desk);
  for (const one of wanted) {
    const ids = rewired(before, one);
    if (ids instanceof Error) return ids;
    desk.draft.edit(pathIn(one.task, FILE.plan), (plan) => setHeadList(plan, DEPENDS_ON, dependencyList(plan), ids));
  }
  const gainers = wanted.filter(({ add }) => add.length > 0).map(({ task }) => task);
  return refusalOfLocalDependency(desk, gainers) ?? refusalOfCycle(desk, gainers);
}
