import { isLocal, LOCAL_FOLDER } from "./layout.ts";
import type { Site } from "./project.ts";

/** Where a path of the project really is. */
export const onDisk = ({ root, localFolder }: Site, path: string): string =>
  isLocal(path) ? localFolder + path.slice(LOCAL_FOLDER.length) : `${root}/${path}`;

export const siteAt = (root: string): Site => ({ root, localFolder: `${root}/${LOCAL_FOLDER}` });
