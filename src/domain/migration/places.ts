// Where each of the harness's own files goes when a project changes from layout v1 to v2.
import type { Move } from "../changes/change.ts";
import {
  archiveOf,
  ATTRIBUTES_FILE,
  type Layout,
  layoutV1,
  lessonsFolder,
  projectionsFile,
  tablesOf,
} from "../project/layout.ts";
import { isWithin } from "../project/paths.ts";
import { ownedBy } from "../proof/owned.ts";

/** The files outside the harness that tell agents where its files are. */
export const ENTRY_FILES = ["AGENTS.md", "CLAUDE.md"];

const WALKTHROUGHS = `${layoutV1.harnessRoot}/10-WALKTHROUGH`;

/** Nothing else under `docs` is the harness's. A place comes before the one that holds it. */
export function placesIn(layout: Layout): Array<Move> {
  const [old, archive] = [layoutV1, archiveOf(layout)];
  const places: ReadonlyArray<readonly [string, string]> = [
    [old.context.architecture, layout.context.architecture],
    [old.context.development, layout.context.development],
    [old.context.integrations, layout.context.integrations],
    [old.regressionRoot, layout.regressionRoot],
    [old.standardsRoot, layout.standardsRoot],
    [lessonsFolder(old), lessonsFolder(layout)],
    [tablesOf(old).lessons, tablesOf(layout).lessons],
    [old.tasksRoot, layout.tasksRoot],
    [old.modulesRoot, layout.modulesRoot],
    [old.moduleRegistry, layout.moduleRegistry],
    [old.externalRoot, layout.externalRoot],
    [projectionsFile(old), projectionsFile(layout)],
    [old.indexRoot, layout.indexRoot],
    [old.planningRoot, layout.planningRoot],
    [WALKTHROUGHS, `${archive}/legacy-walkthrough`],
    [old.ledger, `${archive}/legacy-governance/Harness-Ledger.md`],
    [old.manifest, `${archive}/legacy-governance/${old.manifest}`],
  ];
  return places.map(([from, to]) => ({ from, to }));
}

/**
 * The paths of one commit, or of the work tree's changes, without those that only a change of layout explains. No task
 * did that work, and what the tool wrote in the old layout was no more a task's work than what it writes now.
 */
export function withoutLayoutChange(layout: Layout, paths: ReadonlyArray<string>): ReadonlyArray<string> {
  if (layout.name === "v1") return paths;
  const wasOwned = ownedBy(layoutV1);
  const touches = (...places: Array<string>): boolean =>
    paths.some((path) => places.some((place) => isWithin(path, place)));
  const made = [layout.manifest, archiveOf(layout), layout.tasksRoot, layout.planningRoot];
  const moved = touches(layoutV1.manifest, layoutV1.planningRoot) && touches(...made)
    ? [...made, ...ENTRY_FILES, ATTRIBUTES_FILE, ...placesIn(layout).flatMap(({ from, to }) => [from, to])]
    : [];
  return paths.filter((path) => !wasOwned(path) && !moved.some((place) => isWithin(path, place)));
}
