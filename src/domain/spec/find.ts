import { LOCAL_FOLDER } from "../project/layout.ts";
import { joinPath, parentOf } from "../project/paths.ts";
import type { Reader } from "../project/reader.ts";

export const SPEC_FILE = "SPEC.md";
export const SPEC_DRAFT = `${LOCAL_FOLDER}/${SPEC_FILE}`;

export interface FoundSpec {
  /** `committed` is a SPEC.md among the repository's own files. */
  readonly source: "committed" | "draft" | "none";
  /** Relative to the project. */
  readonly path: string | undefined;
  /** Whether there is a local draft, be it in force or not. */
  readonly hasDraft: boolean;
}

/** The nearest SPEC.md from `folder` up to the top of the repository, or else the local draft. */
export function findSpec(reader: Reader, folder: string, inRepository: boolean): FoundSpec {
  const isFile = (path: string): boolean => (reader.kind(path) ?? "folder") !== "folder";
  const folders = [folder];
  while (folder !== "") folders.push(folder = parentOf(folder));
  while (inRepository && reader.kind(joinPath(folder, ".git")) === undefined) {
    folders.push(folder = joinPath(folder, ".."));
  }
  const committed = folders.map((one) => joinPath(one, SPEC_FILE)).find((path) => path !== SPEC_DRAFT && isFile(path));
  const hasDraft = isFile(SPEC_DRAFT);
  if (committed !== undefined) return { source: "committed", path: committed, hasDraft };
  return hasDraft ? { source: "draft", path: SPEC_DRAFT, hasDraft } : { source: "none", path: undefined, hasDraft };
}
