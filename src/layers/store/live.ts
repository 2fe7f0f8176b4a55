import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import { FileSystem } from "effect/FileSystem";
import * as Layer from "effect/Layer";
import type { Change, NoCommitReason, Outcome } from "../../domain/changes/change.ts";
import { GitFailed, reading } from "../../domain/errors.ts";
import { confine } from "../../domain/project/paths.ts";
import { Git, type PreparedCommit } from "../../services/git.ts";
import { Lock } from "../../services/lock.ts";
import { Store } from "../../services/store.ts";
import { Workspace } from "../../services/workspace.ts";
import { refuseTrackedLocalFolder } from "../local_folder.ts";
import { appendToJournal, hasJournal, JOURNAL, type JournalEntry, readJournal } from "./journal.ts";
import { foldersToMake, makeWriter } from "./writer.ts";

/** How often a change is made again when someone else commits at the same moment. */
const ATTEMPTS = 8;

const headMoved = (): GitFailed =>
  new GitFailed({
    code: "git-busy",
    message: "The branch kept moving while harness committed",
    hint: "Run the command again.",
  });

function outcomeOf(steps: ReadonlyArray<Change>, commits: ReadonlyArray<string>, reason?: NoCommitReason): Outcome {
  const created = new Map<string, boolean>();
  for (const { path, before } of steps.flatMap(({ files }) => files)) {
    if (!created.has(path)) created.set(path, before === undefined);
  }
  const files = [...created].map(([path, created]) => ({ path, created }));
  return { files, commits, reason: commits.length > 0 ? undefined : reason ?? "no-changes" };
}

export const StoreLive = Layer.effect(
  Store,
  Effect.gen(function* () {
    const { project: { root, settings }, reader } = yield* Workspace;
    const git = yield* Git;
    const lock = yield* Lock;
    const writer = makeWriter(root, yield* FileSystem);
    const trusted = refuseTrackedLocalFolder(root, git);

    /** Puts back what was there. A file that someone has edited since is theirs, and stays. */
    const undo = Effect.fnUntraced(function* (entries: ReadonlyArray<JournalEntry>) {
      for (const entry of entries.toReversed()) {
        if (entry.step !== "write") continue;
        for (const { path, before, after } of entry.files.filter(({ path }) => confine(path) === path)) {
          yield* writer.tidy(path);
          if ((yield* Effect.orElseSucceed(reading(() => reader.text(path)), () => undefined)) !== after) continue;
          yield* before === undefined ? writer.remove(path) : writer.put(path, before);
        }
        for (const folder of entry.newFolders) yield* Effect.ignore(writer.remove(folder));
      }
      yield* writer.remove(JOURNAL);
    });

    const finish = (commit: PreparedCommit) => Effect.andThen(git.syncIndex(commit), writer.remove(JOURNAL));

    const recover = Effect.gen(function* () {
      if (!hasJournal(root)) return;
      yield* trusted;
      const entries = yield* readJournal(root);
      const last = entries.at(-1);
      yield* last?.step === "commit" && (yield* git.advance(last.commit)) ? finish(last.commit) : undo(entries);
    });

    /** One try at a change. `undefined` if the branch moved under it, and it was undone. */
    const attempt = Effect.fnUntraced(function* (change: Change, reason: NoCommitReason | undefined) {
      const entries: Array<JournalEntry> = [];
      const announce = (entry: JournalEntry) =>
        Effect.andThen(appendToJournal(root, entry), Effect.sync(() => entries.push(entry)));
      const steps: Array<Change> = [];
      const commits: Array<PreparedCommit> = [];
      const stands = yield* Effect.gen(function* () {
        for (let step: Change | undefined = change; step !== undefined; step = step.followUp?.(commits.at(-1)?.sha)) {
          const { message, files, folders } = step;
          steps.push(step);
          yield* announce({ step: "write", files, newFolders: yield* foldersToMake(root, files) });
          for (const { path, after } of files) yield* writer.put(path, after);
          if (reason !== undefined) continue;
          const commit = yield* git.prepare({
            message,
            paths: [...folders, ...files.filter(({ edit }) => edit === undefined).map(({ path }) => path)],
            shared: files.flatMap(({ path, before, edit }) => edit === undefined ? [] : [{ path, before, edit }]),
            after: commits.at(-1),
          });
          if (commit !== undefined) commits.push(commit);
        }
        const commit = commits.at(-1);
        return commit === undefined ||
          (yield* Effect.andThen(announce({ step: "commit", commit }), git.advance(commit)));
      }).pipe(Effect.onError(() => Effect.ignore(undo(entries))));

      if (!stands) return yield* Effect.as(undo(entries), undefined);
      const commit = commits.at(-1);
      // The change is made. If the index cannot be had now, the journal stays, and the next command sees to it.
      yield* commit === undefined ? writer.remove(JOURNAL) : Effect.ignore(finish(commit));
      return outcomeOf(steps, commits.map(({ sha }) => sha), reason);
    }, Effect.uninterruptible);

    const whyNoCommit = Effect.map(
      Effect.all([settings.commit ? git.committability : Effect.succeed("disabled" as const), trusted], {
        concurrency: 2,
      }),
      ([committability]) => committability === "ready" ? undefined : committability,
    );

    const settle = Effect.suspend(() =>
      // Where the lock cannot be had, the project is read-only, and is read as it is.
      hasJournal(root)
        ? Effect.scoped(Effect.andThen(lock.acquire, recover)).pipe(Effect.catchTag("WriteFailed", () => Effect.void))
        : Effect.void
    );

    return {
      settle,
      begin: Effect.fnUntraced(function* ({ dryRun }) {
        yield* dryRun ? settle : Effect.andThen(lock.acquire, recover);
        // Git is asked while the caller reads and plans.
        const asking = yield* Effect.forkScoped(whyNoCommit, { startImmediately: true });
        return {
          apply: Effect.fnUntraced(function* (change: Change) {
            const reason = yield* Fiber.join(asking);
            if (dryRun) {
              yield* foldersToMake(root, change.files);
              return outcomeOf([change, ...change.followUp ? [change.followUp(undefined)] : []], [], "dry-run");
            }
            for (let tries = 0; tries < ATTEMPTS; tries++) {
              const outcome = yield* attempt(change, reason);
              if (outcome !== undefined) return outcome;
            }
            return yield* headMoved();
          }),
        };
      }),
    };
  }),
);
