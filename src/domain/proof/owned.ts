import { type Layout, lessonsFolder, LOCAL_FOLDER } from "../project/layout.ts";
import { isWithin } from "../project/paths.ts";

export const EXPORTS_FOLDER = ".ai/hk";

/** What the tool writes as it works. Everything else is the product, settings and manifests included. */
export interface Owned {
  /** Files, and folders with all that is in them. */
  readonly places: ReadonlyArray<string>;
  /** What other owned paths start with. */
  readonly stems: ReadonlyArray<string>;
}

/** The project's own folder and those above it can never be owned: no product would be left to prove. */
const holdsProject = (path: string): boolean => path.split("/").every((name) => /^\.{0,2}$/.test(name));

export function ownedIn(layout: Layout, alsoOwned: ReadonlyArray<string> = []): Owned {
  const places = [
    ...layout.taskRoots.map(({ folder }) => folder),
    layout.releaseArchives,
    layout.ledger,
    layout.closeoutTable,
    layout.moduleRegistry,
    layout.generatedRoot,
    layout.indexRoot,
    layout.tableArchive,
    ...layout.featureTables,
    lessonsFolder(layout),
    LOCAL_FOLDER,
    EXPORTS_FOLDER,
    "harness-dashboard.html",
    ...alsoOwned.map((path) => path.replace(/^(\.\/)+|(?<!\/)\/+$/g, "")),
  ];
  return {
    places: places.filter((place) => place !== undefined).filter((place) => !holdsProject(place)),
    stems: ["tmp/harness-dashboard"],
  };
}

/** Whether a path of the project is the tool's, and so no part of the product. */
export function ownedBy(layout: Layout, alsoOwned?: ReadonlyArray<string>): (path: string) => boolean {
  const { places, stems } = ownedIn(layout, alsoOwned);
  return (path) => places.some((place) => isWithin(path, place)) || stems.some((stem) => path.startsWith(stem));
}
