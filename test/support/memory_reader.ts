import { Unreadable } from "../../src/domain/errors.ts";
import { baseName, compareText, parentOf } from "../../src/domain/project/paths.ts";
import type { EntryKind, Reader } from "../../src/domain/project/reader.ts";

/** As a file's text: a symbolic link. Files listed below it are reached through it, as they are on a disk. */
export const LINK = "\0link";
/** As a file's text: bytes that are not UTF-8. */
export const BINARY = "\0binary";

/** A `Reader` over files given by path. Folders are implied. */
export function memoryReader(files: Record<string, string>): Reader {
  const texts = new Map(Object.entries(files));
  const kinds = new Map<string, EntryKind>([["", "folder"]]);
  for (const [path, text] of texts) {
    kinds.set(path, text === LINK ? "other" : "file");
    for (let folder = parentOf(path); !kinds.has(folder); folder = parentOf(folder)) kinds.set(folder, "folder");
  }
  return {
    kind: (path) => kinds.get(path),
    list: (folder) =>
      [...kinds].filter(([path]) => path !== "" && parentOf(path) === folder)
        .map(([path, kind]) => ({ name: baseName(path), kind }))
        .sort((a, b) => compareText(a.name, b.name)),
    bytes: (file) => texts.has(file) ? new TextEncoder().encode(texts.get(file)) : undefined,
    text(file) {
      const text = texts.get(file);
      if (text !== LINK && text !== BINARY) return text;
      const reason = text === LINK ? "is a link" : "is not UTF-8";
      throw new Unreadable({ file, line: 0, reason, hint: "Replace it with a text file." });
    },
  };
}
