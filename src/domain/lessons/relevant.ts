// The promoted lessons that bear on some paths, found from the lessons' own files.
import { ifReadable } from "../errors.ts";
import { plain } from "../markdown/inline.ts";
import { type Layout, lessonsFolder } from "../project/layout.ts";
import { baseName, isMarkdown, parentOf } from "../project/paths.ts";
import type { Reader } from "../project/reader.ts";

export interface Lesson {
  readonly file: string;
  readonly title: string;
}

/** The words of a text that may be paths: those with a slash or an extension, and whatever is set as code. */
export function pathsIn(text: string): Array<string> {
  const words = text.replaceAll("\\_", "_").match(/[\w@./-]+/g) ?? [];
  const spans = [...text.matchAll(/`([^`\n]+)`/g)].map(([, code = ""]) => code);
  return [...words.filter((word) => /\w\/|\w\.[a-z]\w/.test(word)), ...spans]
    .map((word) => word.replace(/^\.\/|\.$/g, ""));
}

/** How a lesson may name each path, and how closely: itself, its file name, or a folder that it is in. */
function namesOf(paths: ReadonlyArray<string>): Map<string, number> {
  const names = new Map<string, number>();
  for (const path of paths) {
    for (let folder = parentOf(path); folder !== ""; folder = parentOf(folder)) {
      names.set(`${folder}/`, 1);
      if (folder.includes("/")) names.set(folder, 1);
    }
  }
  for (const path of paths) if (baseName(path).includes(".")) names.set(baseName(path), 2);
  for (const path of paths) names.set(path, 3);
  return names;
}

/** The closest first, then the newest. A lesson that cannot be read is passed over. */
export function lessonsTouching(layout: Layout, reader: Reader, paths: ReadonlyArray<string>): Array<Lesson> {
  if (paths.length === 0) return [];
  const names = namesOf(paths);
  return [false, true].map((local) => lessonsFolder(layout, local))
    .flatMap((folder) => reader.list(folder).map(({ name }) => `${folder}/${name}`))
    .filter((file) => isMarkdown(file) && baseName(file).startsWith("L-"))
    .flatMap((file) => {
      const text = ifReadable(() => reader.text(file)) ?? "";
      const closeness = pathsIn(text).reduce((most, word) => Math.max(most, names.get(word) ?? 0), 0);
      if (closeness === 0) return [];
      return [{ file, closeness, title: plain(/^\uFEFF?# (?:L-\S+ - )?(.*)/m.exec(text)?.[1] ?? baseName(file)) }];
    })
    .reverse().sort((a, b) => b.closeness - a.closeness);
}
