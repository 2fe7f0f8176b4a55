// Moving the harness's folders from layout v1 to v2.
import { type Move, sameContent } from "../changes/change.ts";
import type { Draft } from "../changes/draft.ts";
import { archiveOf, type Layout, layoutV1 } from "../project/layout.ts";
import { isWithin, joinPath } from "../project/paths.ts";
import type { Reader } from "../project/reader.ts";
import type { TaskLocation } from "../tasks/location.ts";
import { placesIn } from "./places.ts";

/** Where something of the old layout is kept that the new one has no use for. */
const archived = (layout: Layout, path: string): string =>
  `${archiveOf(layout)}/legacy-docs${path.slice(layoutV1.harnessRoot.length)}`;

/** A module's tasks go into its `tasks` folder, from its own or from `TASKS`. */
function moduleTaskPlaces(layout: Layout, tasks: ReadonlyArray<TaskLocation>): Array<Move> {
  const places = tasks.flatMap(({ module, folder }) => {
    const home = `${layoutV1.modulesRoot}/${module}`;
    const [name = ""] = folder.slice(home.length + 1).split("/");
    if (module === null || name === "" || !isWithin(folder, home)) return [];
    const gathered = name.toLowerCase() === layout.moduleTasksFolder;
    const to = joinPath(layout.modulesRoot, module, layout.moduleTasksFolder, gathered ? "" : name);
    return [[`${home}/${name}`, to] as const];
  });
  return [...new Map(places)].map(([from, to]) => ({ from, to }));
}

/** Every place that moves, whether or not the project has it. One comes before the one that holds it. */
export function routesTo(layout: Layout, tasks: ReadonlyArray<TaskLocation>): Array<Move> {
  const templates = layoutV1.taskRoots.flatMap(({ folder }) =>
    ["_task-template", "_module-template"].map((name) => `${folder}/${name}`)
  );
  return [
    ...templates.map((from) => ({ from, to: archived(layout, from) })),
    ...moduleTaskPlaces(layout, tasks),
    ...placesIn(layout),
  ].filter(({ from, to }) => !isWithin(to, from));
}

/** Merges each place into its destination. Answers with the files that are there already, and are not the same. */
export function planMoves(draft: Draft, routes: ReadonlyArray<Move>): Array<string> {
  const clashes: Array<string> = [];
  const done = new Set<string>();
  function carry(from: string, to: string): void {
    const [kind, there] = [draft.kind(from), draft.kind(to)];
    if (kind === undefined || done.has(from)) return;
    done.add(from);
    if (there === undefined) draft.move(from, to);
    else if (kind === "folder" && there === "folder") {
      for (const { name } of draft.list(from)) carry(`${from}/${name}`, `${to}/${name}`);
    } else if (kind === "file" && there === "file" && sameContent(draft.bytes(from), draft.bytes(to))) {
      draft.remove(from);
    } else clashes.push(to);
  }
  for (const { from, to } of routes) carry(from, to);
  return clashes;
}

/** The files that are, or lie under, one of `paths`. Links are among them, and are not followed. */
export function filesUnder(reader: Reader, paths: ReadonlyArray<string>): Map<string, "file" | "other"> {
  const files = new Map<string, "file" | "other">();
  const pending = new Map(paths.map((path) => [path, reader.kind(path)]));
  for (const [path, kind] of pending) {
    if (kind === "folder") { for (const entry of reader.list(path)) pending.set(`${path}/${entry.name}`, entry.kind); }
    else if (kind !== undefined) files.set(path, kind);
  }
  return files;
}
