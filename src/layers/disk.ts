// Reading the disk. These calls are synchronous and outside Effect, because a scan makes tens of thousands of them.
import { Unreadable } from "../domain/errors.ts";
import { excessOfLines, MAX_DOCUMENT_BYTES, tooLarge } from "../domain/project/limits.ts";
import { compareText } from "../domain/project/paths.ts";
import type { Site } from "../domain/project/project.ts";
import type { EntryKind, Reader } from "../domain/project/reader.ts";
import { onDisk, siteAt } from "../domain/project/site.ts";
import { cannotRead } from "./faults.ts";
import { ifPresent, lstat } from "./files.ts";

const kindOf = (info: Pick<Deno.FileInfo, "isFile" | "isDirectory">): EntryKind =>
  info.isFile ? "file" : info.isDirectory ? "folder" : "other";

// The BOM is kept, so that an edit leaves it in place.
const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function decode(file: string, bytes: Uint8Array): string {
  try {
    const text = utf8.decode(bytes);
    // Text with a NUL after each letter is UTF-16, and would read as blank.
    if (bytes[0] !== 0 && bytes[1] !== 0) return text;
  } catch { /* Reported below. */ }
  throw new Unreadable({ file, line: 0, reason: "This file is not UTF-8 text", hint: "Save it as UTF-8." });
}

/** Told of each path that is looked at, before its content is. `info` is `undefined` where nothing is. */
export type Witness = (path: string, info: Deno.FileInfo | undefined) => void;

export function diskReader(place: string | Site, witness?: Witness): Reader {
  const site = typeof place === "string" ? siteAt(place) : place;
  const attempt = <A>(file: string, operation: (path: string) => A): A => {
    try {
      return operation(onDisk(site, file));
    } catch (error) {
      throw cannotRead(file, error, "Check its permissions.");
    }
  };
  const look = (file: string): Deno.FileInfo | undefined => {
    const info = attempt(file, lstat);
    witness?.(file, info);
    return info;
  };
  const read = <A>(file: string, operation: (path: string) => A): A | undefined => {
    const info = look(file);
    if (info === undefined) return undefined;
    if (!info.isFile) {
      const reason = `This is ${info.isSymlink ? "a symbolic link" : "not a regular file"}`;
      throw new Unreadable({ file, line: 0, reason, hint: "Put the file itself in its place." });
    }
    if (info.size > MAX_DOCUMENT_BYTES) throw tooLarge(file);
    return attempt(file, (path) => ifPresent(() => operation(path)));
  };
  return {
    kind: (file) => {
      const info = look(file);
      return info && kindOf(info);
    },
    list: (folder) => {
      if (witness !== undefined) look(folder);
      const entries = attempt(folder, (path) => ifPresent(() => [...Deno.readDirSync(path)])) ?? [];
      return entries.map((entry) => ({ name: entry.name, kind: kindOf(entry) })).sort((a, b) =>
        compareText(a.name, b.name)
      );
    },
    bytes: (file) => read(file, Deno.readFileSync),
    text: (file) =>
      read(file, (path) => {
        // This way is faster, and forgives bad bytes, so a text that shows signs of them is read again.
        const text = Deno.readTextFileSync(path);
        const excess = excessOfLines(file, text);
        if (excess !== undefined) throw tooLarge(file, excess);
        const suspect = text.includes("\uFFFD") || text.slice(0, 2).includes("\0");
        return suspect ? decode(file, Deno.readFileSync(path)) : text;
      }),
  };
}
