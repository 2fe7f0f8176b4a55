// The journal says what a change is about to do, so that whoever comes next can finish or undo it.
//
// Each line is written before the step that it announces. Until a `commit` line is there, the change is undone. With
// one, Git decides: if the branch can be moved to that commit, or already was, the change stands.
import * as Effect from "effect/Effect";
import { WriteFailed } from "../../domain/errors.ts";
import { LOCAL_FOLDER } from "../../domain/project/layout.ts";
import type { PreparedCommit } from "../../services/git.ts";
import { causeOf } from "../disk.ts";
import { exists, readText } from "../files.ts";

export const JOURNAL = `${LOCAL_FOLDER}/journal.jsonl`;

export type JournalEntry =
  | {
    readonly step: "write";
    readonly files: ReadonlyArray<
      { readonly path: string; readonly before?: string | undefined; readonly after: string }
    >;
    readonly newFolders: ReadonlyArray<string>;
  }
  | { readonly step: "commit"; readonly commit: PreparedCommit };

export const hasJournal = (root: string): boolean => exists(`${root}/${JOURNAL}`);

/** A last line without its end was torn by the kill, and its step never began. */
export const readJournal = (root: string): Effect.Effect<Array<JournalEntry>, WriteFailed> =>
  Effect.try({
    try: () => (readText(`${root}/${JOURNAL}`) ?? "").split("\n").slice(0, -1).map((line) => JSON.parse(line)),
    catch: (error) =>
      new WriteFailed({ file: JOURNAL, reason: `it is damaged, and must be deleted (${causeOf(error)})` }),
  });

export const appendToJournal = (root: string, entry: JournalEntry): Effect.Effect<void, WriteFailed> =>
  Effect.try({
    try: () => Deno.writeTextFileSync(`${root}/${JOURNAL}`, `${JSON.stringify(entry)}\n`, { append: true }),
    catch: (error) => new WriteFailed({ file: JOURNAL, reason: causeOf(error) }),
  });
