// The walk over the task folders.
import type { Problem } from "../../domain/checks/diagnostic.ts";
import { orUnreadable } from "../../domain/checks/unreadable.ts";
import type { Layout } from "../../domain/project/layout.ts";
import { compareText } from "../../domain/project/paths.ts";
import type { Reader } from "../../domain/project/reader.ts";
import { pendingTasks } from "../../domain/records/pending.ts";
import { type CloseoutRow, type CloseoutRows, readCloseoutRows } from "../../domain/tasks/closeout.ts";
import type { FolderFacts } from "../../domain/tasks/facts.ts";
import { type TaskLocation, walkTaskRoots } from "../../domain/tasks/location.ts";
import { readWithPending } from "../../domain/tasks/read_task.ts";
import type { Cache } from "../cache/cache.ts";
import type { ScannedTask } from "./commit_audits.ts";

export interface Folders {
  readonly scanned: ReadonlyArray<ScannedTask>;
  readonly problems: ReadonlyArray<Problem>;
  readonly closeout: CloseoutRows;
}

/** A folder, with what is known of it before it is opened. */
export interface Visit {
  readonly location: TaskLocation;
  readonly closeoutRow: CloseoutRow | undefined;
  /** Whether records of its task wait in the local folder. */
  readonly pending: boolean;
}

/** `factsOf` answers `undefined` for a folder that is to be passed over. */
export function readFolders(
  layout: Layout,
  reader: Reader,
  cache: Cache,
  factsOf: (visit: Visit) => FolderFacts | undefined,
): Folders {
  const scanned: Array<ScannedTask> = [];
  let closeout: CloseoutRows = {};
  const problems = [...orUnreadable(() => {
    closeout = cache.memo("closeout rows", (files) => readCloseoutRows(layout, files));
    return [];
  })];
  const hasPending = pendingTasks(reader);
  walkTaskRoots(layout, reader, (location) => {
    let below: ReadonlyArray<string> = [];
    problems.push(...orUnreadable(() => {
      const pending = hasPending(location);
      const facts = factsOf({ location, closeoutRow: closeout[location.folder], pending });
      if (facts === undefined) return [];
      below = facts.subfolders;
      if (facts.task !== null) {
        scanned.push({ location, facts: pending ? readWithPending(reader, location).facts : facts.task });
      }
      return facts.flaws.map((flaw) => ({ ...flaw, level: "contract", file: `${location.folder}/${flaw.file}` }));
    }));
    return below;
  });
  return { scanned: scanned.sort((a, b) => compareText(a.location.folder, b.location.folder)), problems, closeout };
}
