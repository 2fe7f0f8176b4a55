// A claim is a file in the local folder of the work tree that made it. So it needs no write outside that work tree,
// and goes when the work tree does.
import type { Draft } from "../changes/draft.ts";
import { ifReadable } from "../errors.ts";
import { LOCAL_FOLDER } from "../project/layout.ts";
import type { Reader } from "../project/reader.ts";
import type { TaskLocation } from "../tasks/location.ts";

const CLAIMS = `${LOCAL_FOLDER}/claims`;

/** The project, in one of the clone's work trees. */
export interface WorkTree {
  readonly root: string;
  readonly reader: Reader;
  /** Whether it is the one that the command runs in. */
  readonly own: boolean;
}

export interface TaskClaim {
  /** The project's folder in the work tree that holds it. */
  readonly worktree: string;
  readonly own: boolean;
  readonly at: string;
}

const fileName = ({ id }: Pick<TaskLocation, "id">): string => encodeURIComponent(id);

export const claimPath = (task: Pick<TaskLocation, "id">): string => `${CLAIMS}/${fileName(task)}`;

/** The ids that a work tree's claims are for. Other signs than `/` stay encoded, and so name no task. */
export const claimedIds = (reader: Reader): Array<string> =>
  reader.list(CLAIMS).map(({ name }) => name.replaceAll("%2F", "/"));

/** Tells a work tree's claim on a task, from one listing. */
export function claimsIn({ root, reader, own }: WorkTree): (task: Pick<TaskLocation, "id">) => TaskClaim | undefined {
  const names = new Set(reader.list(CLAIMS).map(({ name }) => name));
  return (task) =>
    names.size > 0 && names.has(fileName(task))
      ? { worktree: root, own, at: ifReadable(() => reader.text(claimPath(task)))?.trim() ?? "" }
      : undefined;
}

export const planClaim = (draft: Draft, task: Pick<TaskLocation, "id">, now: Date): void =>
  draft.write(claimPath(task), `${now.toISOString()}\n`);

export function dropClaim(draft: Draft, task: TaskLocation): void {
  if (draft.kind(claimPath(task)) !== undefined) draft.remove(claimPath(task));
}

export const holderOf = ({ own, worktree }: TaskClaim): string => own ? "this work tree" : worktree;
