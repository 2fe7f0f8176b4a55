// The journal says what a change is about to do, so that whoever comes next can finish or undo it.
//
// Each line is written before the step that it announces. Until a `commit` line is there, the change is undone. With
// one, Git decides: if the branch can be moved to that commit, or already was, the change stands.
import * as Effect from "effect/Effect";
import type { FileWrite, Move } from "../../domain/changes/change.ts";
import { causeOf, WriteFailed } from "../../domain/errors.ts";
import { LOCAL_FOLDER } from "../../domain/project/layout.ts";
import type { Site } from "../../domain/project/project.ts";
import { onDisk } from "../../domain/project/site.ts";
import type { PreparedCommit } from "../../services/git.ts";
import { cannotWrite } from "../faults.ts";
import { exists, readText } from "../files.ts";

export const JOURNAL = `${LOCAL_FOLDER}/journal.jsonl`;

export interface WriteEntry {
  readonly step: "write";
  readonly moves: ReadonlyArray<Move>;
  readonly files: ReadonlyArray<FileWrite>;
  readonly newFolders: ReadonlyArray<string>;
}

/** `commit` is `null` where the change is whole once its files are written. */
export type JournalEntry = WriteEntry | { readonly step: "commit"; readonly commit: PreparedCommit | null };

const packed = (_: string, value: unknown): unknown =>
  value instanceof Uint8Array ? { base64: value.toBase64() } : value;

const unpacked = (_: string, value: unknown): unknown =>
  typeof value === "object" && value !== null && "base64" in value
    ? Uint8Array.fromBase64(String(value.base64))
    : value;

export const hasJournal = (site: Site): boolean => exists(onDisk(site, JOURNAL));

/** A last line without its end was torn by the kill, and its step never began. */
export const readJournal = (site: Site): Effect.Effect<Array<JournalEntry>, WriteFailed> =>
  Effect.try({
    try: () =>
      (readText(onDisk(site, JOURNAL)) ?? "").split("\n").slice(0, -1).map((line) => JSON.parse(line, unpacked)),
    catch: (error) =>
      new WriteFailed({ file: JOURNAL, reason: `it is damaged, and must be deleted (${causeOf(error)})` }),
  });

export const appendToJournal = (site: Site, entry: JournalEntry): Effect.Effect<void, WriteFailed> =>
  Effect.try({
    try: () => Deno.writeTextFileSync(onDisk(site, JOURNAL), `${JSON.stringify(entry, packed)}\n`, { append: true }),
    catch: (error) => cannotWrite(JOURNAL, error),
  });
