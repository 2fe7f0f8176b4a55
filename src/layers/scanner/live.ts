import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Layer from "effect/Layer";
import { digest } from "../../domain/digest.ts";
import { deciding, reading } from "../../domain/errors.ts";
import type { Layout } from "../../domain/project/layout.ts";
import type { Reader } from "../../domain/project/reader.ts";
import { type FolderFacts, readFolder } from "../../domain/tasks/facts.ts";
import { closeoutRowOf, readWithPending } from "../../domain/tasks/read_task.ts";
import { resolveTask, taskWithId } from "../../domain/tasks/resolve.ts";
import { deriveTask, needsSurvey } from "../../domain/tasks/task.ts";
import { Git } from "../../services/git.ts";
import { type ScanError, Scanner, type ScanOptions } from "../../services/scanner.ts";
import { Workspace } from "../../services/workspace.ts";
import { type Cache, type CacheFor, readingFrom, withoutCache } from "../cache/cache.ts";
import { auditConfirmations, type ScannedTask } from "./commit_audits.ts";
import { refuseTrackedLocalFolder } from "../local_folder.ts";
import { endorse } from "../signing/live.ts";
import type { Survey } from "../../domain/proof/survey.ts";
import { activeTaskId, NoActiveTask } from "../../domain/tasks/active.ts";
import { forManyTasks, Product, surveyTask } from "../../services/product.ts";
import { type Folders, readFolders, type Visit } from "./folders.ts";
import { summarizeTasks } from "./summaries.ts";
import { onDisk } from "../../domain/project/site.ts";
import type { TaskLocation } from "../../domain/tasks/location.ts";
import { realPathOf } from "../files.ts";

export const scannerLayer = (cacheFor: CacheFor) =>
  Layer.effect(
    Scanner,
    Effect.gen(function* () {
      const { project, reader } = yield* Workspace;
      const { layout } = project;
      // Signatures and history cost processes, so every kind of scan shares what it learns of them.
      const openShared = (name: string, whole: boolean): Cache => ({
        ...cacheFor(project, name),
        ...!whole && { save() {} },
      });
      const endorsed = (cache: Cache, scanned: ReadonlyArray<ScannedTask>, whole: boolean) =>
        endorse(reader, cache, scanned, () => openShared("signatures", whole));
      const git = yield* Git;
      const product = yield* Product;

      const surveyAll = Effect.fnUntraced(function* (confirmed: ReadonlyArray<ScannedTask>, whole: boolean) {
        const surveys = new Map<string, Survey | undefined>();
        const tasks = confirmed.map(({ location: { folder }, facts: { record } }) => ({ folder, record }));
        if (tasks.length === 0) return surveys;
        const history = openShared("history", whole);
        // What is kept of a commit depends on the layout.
        const scope = digest(JSON.stringify(layout)).slice(0, 8);
        const { product: shared } = yield* forManyTasks(git, product, tasks, {
          recall: (key) => history.recall(`${scope} ${key}`),
          keep: (key, value) => history.memo(`${scope} ${key}`, () => value),
        });
        history.save();
        for (const { folder, record } of tasks) surveys.set(folder, yield* surveyTask(shared, folder, record));
        return surveys;
      });

      const derive = Effect.fnUntraced(
        function* (reader: Reader, cache: Cache, { scanned, closeout }: Folders, whole = true) {
          const verdicts = yield* auditConfirmations(git, cache, scanned);
          const endorsements = yield* endorsed(cache, scanned, whole);
          const surveys = yield* surveyAll(scanned.filter(({ facts }) => needsSurvey(facts)), whole);
          const active = yield* reading(() => activeTaskId(reader));
          return scanned.map(({ location, facts }) =>
            deriveTask(location, facts, {
              closeoutRow: closeout[location.folder],
              audited: verdicts.get(location.folder),
              endorsement: endorsements?.get(location.folder),
              survey: surveys.get(location.folder),
              active: location.id === active,
            })
          );
        },
      );

      /** Git is asked about the local folder while the tasks are read. */
      const ifTrusted = Effect.fnUntraced(function* <A>(read: Effect.Effect<A, ScanError>) {
        const trusted = yield* Effect.forkChild(refuseTrackedLocalFolder(project, git), { startImmediately: true });
        return yield* Effect.tap(read, () => Fiber.join(trusted));
      });

      const scan = Effect.fnUntraced(function* (layout: Layout, reader: Reader, cache: Cache, options: ScanOptions) {
        const factsOf = ({ location: { folder } }: Visit): FolderFacts | undefined =>
          options.only?.(folder) === false
            ? undefined
            : cache.memo(folder, (files) => readFolder(files, folder, options));
        const folders = yield* reading(() => readFolders(layout, reader, cache, factsOf));
        const tasks = yield* derive(reader, cache, folders, options.only === undefined);
        cache.save();
        return { tasks, problems: folders.problems };
      }, ifTrusted);

      /** Spares a listing of all tasks. Some disks ignore case, and would find a folder by a name that is not its own. */
      const withId = (id: string): TaskLocation | undefined => {
        const found = taskWithId(layout, reader, id);
        return found && realPathOf(onDisk(project, found.folder))?.endsWith(found.folder.replace(/^[^/]*/, ""))
          ? found
          : undefined;
      };

      return {
        all: (options) =>
          Effect.suspend(() => {
            // A cache keeps only what was used, so a part of the tasks would push the rest out of it.
            const cache = options.only ? withoutCache(project) : cacheFor(project, options.full ? "records" : "tasks");
            return scan(layout, reader, cache, options);
          }),
        summaries: ifTrusted(Effect.suspend(() => {
          const cache = cacheFor(project, "summaries");
          const openReach = () => cacheFor(project, "reach");
          return summarizeTasks({
            layout,
            reader,
            git,
            cache,
            openReach,
            derive: (folders) => derive(reader, cache, folders),
          });
        })),
        drafted: (layout, draft) => scan(layout, draft, readingFrom(draft), { full: false }),
        task: Effect.fnUntraced(function* (reference) {
          const active = yield* reading(() => activeTaskId(reader));
          const wanted = reference ?? active ?? (yield* new NoActiveTask());
          const location = yield* deciding(() => withId(wanted) ?? resolveTask(layout, reader, wanted));
          const { facts, records } = yield* reading(() => readWithPending(reader, location));
          const surroundings = {
            active: location.id === active,
            closeoutRow: yield* reading(() => closeoutRowOf(layout, reader, location)),
            audited: (yield* auditConfirmations(git, withoutCache(project), [{ location, facts }])).get(
              location.folder,
            ),
            endorsement: (yield* endorse(reader, withoutCache(project), [{ location, facts }]))?.get(location.folder),
            survey: needsSurvey(facts) ? yield* surveyTask(product, location.folder, facts.record) : undefined,
          };
          return Object.assign(deriveTask(location, facts, surroundings), { records });
        }),
      };
    }),
  );
