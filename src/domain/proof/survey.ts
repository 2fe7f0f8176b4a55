import { compareText } from "../project/paths.ts";
import type { Hashes } from "../records/schemas.ts";
import type { RecordFacts } from "../records/summary.ts";
import { FILE } from "../tasks/files.ts";
import { type Snapshot, type Start } from "./snapshot.ts";

/** The product as it is now, and what of it one task has changed. */
export interface Survey {
  readonly snapshot: Snapshot;
  /** The keys of `changed`. */
  readonly paths: ReadonlyArray<string>;
  readonly changed: Hashes;
}

export function startOf(folder: string, record: RecordFacts | null): Start | undefined {
  if (!record?.started) return undefined;
  const { id, at, base, committedIn, children } = record.started;
  // A record that was committed later than it was made would put the start after some of the work.
  return {
    marker: committedIn === null ? undefined : {
      path: `${folder}/${FILE.events}`,
      text: `"${id}"`,
      formerPath: committedIn === folder ? undefined : `${committedIn}/${FILE.events}`,
    },
    base,
    time: new Date(at),
    children,
  };
}

/** The same start in a child repository. One that was listed later has no base to find, so the time decides. */
export function startIn(child: string, { children, time }: Start): Start {
  const base = children?.[child];
  return { marker: undefined, base: base === "" ? null : base ?? "", time };
}

export const hashesOf = (snapshot: Snapshot, paths: Iterable<string>): Hashes =>
  Object.fromEntries([...new Set(paths)].sort(compareText).map((path) => [path, snapshot.hashOf(path)]));

/** The hashes wait until they are wanted: a scan surveys many tasks, and asks only for their paths. */
export function surveyOf(snapshot: Snapshot, changed: Iterable<string>): Survey {
  const paths = [...new Set(changed)].sort(compareText);
  let hashes: Hashes | undefined;
  return {
    snapshot,
    paths,
    get changed() {
      return hashes ??= hashesOf(snapshot, paths);
    },
  };
}

/** The paths that are not as they were `seen`: changed since, or changed by the task and never seen. */
export const unseenPaths = (seen: Hashes, { snapshot, paths }: Survey): Array<string> => [
  ...Object.keys(seen).filter((path) => seen[path] !== snapshot.hashOf(path)),
  ...paths.filter((path) => !Object.hasOwn(seen, path)),
];
