import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import { FileSystem } from "effect/FileSystem";
import * as Layer from "effect/Layer";
import { type Change, type NoCommitReason, type Outcome, sameContent } from "../../domain/changes/change.ts";
import { GitFailed, reading } from "../../domain/errors.ts";
import { isLocal } from "../../domain/project/layout.ts";
import { confine, nearestOf, parentOf } from "../../domain/project/paths.ts";
import { FILE } from "../../domain/tasks/files.ts";
import { type CommitRequest, Git, type PreparedCommit, type Publication } from "../../services/git.ts";
import { Lock } from "../../services/lock.ts";
import { Store } from "../../services/store.ts";
import { Workspace } from "../../services/workspace.ts";
import { refuseTrackedLocalFolder } from "../local_folder.ts";
import { appendToJournal, hasJournal, JOURNAL, type JournalEntry, readJournal, type WriteEntry } from "./journal.ts";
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
  const files = [...Map.groupBy(steps.flatMap(({ files }) => files), ({ path }) => path)].map(([path, writes]) => (
    {
      path,
      action: writes.at(-1)?.after === undefined ? "delete" : writes[0]?.before === undefined ? "create" : "update",
    } as const
  ));
  return {
    moves: steps.flatMap(({ moves }) => moves),
    files,
    commits,
    reason: commits.length > 0 ? undefined : reason ?? "no-changes",
  };
}

/** What of a change goes into a commit; `undefined` if nothing does. */
function requestFor({ message, files, folders, moves }: Change): CommitRequest | undefined {
  const named = new Set([
    ...folders,
    ...moves.flatMap(({ from, to }) => [from, to]),
    ...files.filter(({ edit }) => !edit).map(({ path }) => path),
  ]);
  // Git holds every file against every path that it is given, so a folder stands for all that is in it.
  const paths = [...named].filter((path) => !isLocal(path) && nearestOf(named, parentOf(path)) === undefined);
  const shared = files.flatMap(({ path, before, edit }) =>
    edit === undefined || before instanceof Uint8Array || isLocal(path) ? [] : [{ path, before, edit }]
  );
  // Many projects ignore *.jsonl, and a task without its records fails the check in every clone.
  const essential = folders.filter((folder) => !isLocal(folder))
    .flatMap((folder) => [`${folder}/${FILE.events}`, `${folder}/${FILE.evidence}`]);
  return message === undefined || paths.length + shared.length === 0
    ? undefined
    : { message, paths, essential, shared };
}

const writesIn = (entries: ReadonlyArray<JournalEntry>): Array<WriteEntry> =>
  entries.filter((entry) => entry.step === "write");

export const StoreLive = Layer.effect(
  Store,
  Effect.gen(function* () {
    const { project, reader } = yield* Workspace;
    const git = yield* Git;
    const lock = yield* Lock;
    const writer = makeWriter(project, yield* FileSystem);
    const trusted = refuseTrackedLocalFolder(project, git);
    const closeJournal = writer.put(JOURNAL, undefined);

    /** Puts back what was there. A file that someone has edited since is theirs, and stays. */
    const undo = Effect.fnUntraced(function* (entries: ReadonlyArray<JournalEntry>) {
      for (const { files, moves, newFolders } of writesIn(entries).toReversed()) {
        const destinations = new Set(moves.map(({ to }) => to));
        for (const { path, before, after } of files.filter(({ path }) => confine(path) === path)) {
          yield* writer.tidy(path);
          const now = yield* Effect.orElseSucceed(reading(() => reader.bytes(path)), () => null);
          const destination = nearestOf(destinations, path);
          const moved = destination === undefined || reader.kind(destination) !== undefined;
          if (now !== null && moved && sameContent(now, after)) yield* writer.put(path, before);
        }
        for (const move of moves.toReversed()) yield* writer.moveBack(move);
        for (const folder of newFolders) yield* Effect.ignore(writer.put(folder, undefined));
      }
      yield* closeJournal;
    });

    const finish = Effect.fnUntraced(function* (entries: ReadonlyArray<JournalEntry>, { indexFailure }: Publication) {
      for (const { moves, files } of writesIn(entries)) {
        for (const { from } of moves) yield* writer.tidy(from);
        // Like Git, leave no folder behind that the change has emptied.
        for (
          const gone of [
            ...moves.map(({ from }) => from),
            ...files.filter(({ after }) => after === undefined).map(({ path }) => path),
          ]
        ) {
          let folder = parentOf(gone);
          while (folder !== "" && (yield* Effect.isSuccess(writer.put(folder, undefined)))) folder = parentOf(folder);
        }
      }
      yield* indexFailure ?? closeJournal;
    });

    const publish = (commit: PreparedCommit | null): Effect.Effect<Publication, GitFailed> =>
      commit === null ? Effect.succeed({ stands: true }) : git.publish(commit);

    const recover = Effect.gen(function* () {
      if (!hasJournal(project)) return;
      yield* trusted;
      const entries = yield* readJournal(project);
      const last = entries.at(-1);
      const publication = last?.step === "commit" ? yield* publish(last.commit) : undefined;
      yield* publication?.stands ? finish(entries, publication) : undo(entries);
    });

    /** One try at a change. `undefined` if the branch moved under it, and it was undone. */
    const attempt = Effect.fnUntraced(function* (change: Change, reason: NoCommitReason | undefined) {
      const entries: Array<JournalEntry> = [];
      const announce = (entry: JournalEntry) =>
        Effect.andThen(appendToJournal(project, entry), Effect.sync(() => entries.push(entry)));
      const steps: Array<Change> = [];
      const commits: Array<PreparedCommit> = [];
      const publication = yield* Effect.gen(function* () {
        for (let step: Change | undefined = change; step !== undefined; step = step.followUp?.(commits.at(-1)?.sha)) {
          const { files, moves } = step;
          steps.push(step);
          yield* announce({ step: "write", moves, files, newFolders: yield* foldersToMake(project, step) });
          for (const move of moves) yield* writer.move(move);
          for (const { path, after } of files) yield* writer.put(path, after);
          const request = reason === undefined ? requestFor(step) : undefined;
          const commit = request && (yield* git.prepare({ ...request, after: commits.at(-1) }));
          if (commit !== undefined) commits.push(commit);
        }
        const commit = commits.at(-1) ?? null;
        yield* announce({ step: "commit", commit });
        return yield* publish(commit);
      }).pipe(Effect.onError(() => Effect.ignore(undo(entries))));

      if (!publication.stands) return yield* Effect.as(undo(entries), undefined);
      // The change is made. If the index cannot be had now, the journal stays, and the next command sees to it.
      yield* Effect.ignore(finish(entries, publication));
      return outcomeOf(steps, commits.map(({ sha }) => sha), reason);
    }, Effect.uninterruptible);

    const whyNoCommit: Effect.Effect<NoCommitReason | undefined, GitFailed> = project.settings.commit
      ? Effect.map(git.committability, (committability) => committability === "ready" ? undefined : committability)
      : Effect.succeed("disabled");

    const settle = Effect.suspend(() =>
      // Where the lock cannot be had, the project is read-only, and is read as it is.
      hasJournal(project)
        ? Effect.scoped(Effect.andThen(lock.acquire, recover)).pipe(Effect.catchTag("WriteFailed", () => Effect.void))
        : Effect.void
    );

    return {
      settle,
      begin: Effect.fnUntraced(function* ({ dryRun, commits = project.mode !== "local" }) {
        yield* dryRun ? settle : Effect.andThen(lock.acquire, recover);
        // Git is asked while the caller reads and plans.
        const asked = commits
          ? Fiber.join(yield* Effect.forkScoped(whyNoCommit, { startImmediately: true }))
          : whyNoCommit;
        const trusting = yield* Effect.forkScoped(trusted, { startImmediately: true });
        return {
          commits: Effect.map(asked, (reason) => reason === undefined),
          apply: Effect.fnUntraced(function* (change: Change) {
            yield* Fiber.join(trusting);
            const idle = change.message !== undefined &&
              change.files.length + change.folders.length + change.moves.length === 0;
            const reason = idle ? "no-changes" : requestFor(change) === undefined ? "local" : yield* asked;
            if (dryRun) {
              yield* foldersToMake(project, change);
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
