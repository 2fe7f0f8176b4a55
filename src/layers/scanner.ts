import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Layer from "effect/Layer";
import type { Problem } from "../domain/checks/diagnostic.ts";
import { orUnreadable } from "../domain/checks/unreadable.ts";
import { deciding, reading } from "../domain/errors.ts";
import type { Layout } from "../domain/project/layout.ts";
import type { Reader } from "../domain/project/reader.ts";
import { compareText } from "../domain/project/paths.ts";
import { type CloseoutRows, readCloseoutRows } from "../domain/tasks/closeout.ts";
import { abridged, readFolder } from "../domain/tasks/facts.ts";
import { walkTaskRoots } from "../domain/tasks/location.ts";
import { closeoutRowOf, readWithPending } from "../domain/tasks/read_task.ts";
import { resolveTask } from "../domain/tasks/resolve.ts";
import { deriveTask, needsSurvey } from "../domain/tasks/task.ts";
import { Git } from "../services/git.ts";
import { Scanner, type ScanOptions } from "../services/scanner.ts";
import { Workspace } from "../services/workspace.ts";
import { type Cache, type CacheFor, readingFrom, withoutCache } from "./cache.ts";
import { auditConfirmations, type ScannedTask } from "./commit_audits.ts";
import { refuseTrackedLocalFolder } from "./local_folder.ts";
import { endorse } from "./signing/live.ts";
import type { Survey } from "../domain/proof/survey.ts";
import { pendingTasks } from "../domain/records/pending.ts";
import { activeTaskId, NoActiveTask } from "../domain/tasks/active.ts";
import { forManyTasks, Product, surveyTask } from "../services/product.ts";

export const scannerLayer = (cacheFor: CacheFor) =>
  Layer.effect(
    Scanner,
    Effect.gen(function* () {
      const { project, reader } = yield* Workspace;
      const { layout } = project;
      const endorsed = (cache: Cache, scanned: ReadonlyArray<ScannedTask>) => endorse(reader, cache, scanned);
      const git = yield* Git;
      const product = yield* Product;

      function readFolders(layout: Layout, reader: Reader, cache: Cache, { full, only }: ScanOptions) {
        const scanned: Array<ScannedTask> = [];
        const problems: Array<Problem> = [];
        let closeout: CloseoutRows = {};
        const tolerating = (read: () => Array<Problem>): void => void problems.push(...orUnreadable(read));
        const hasPending = pendingTasks(reader);
        walkTaskRoots(layout, reader, (location) => {
          if (only?.(location.folder) === false) return [];
          let below: ReadonlyArray<string> = [];
          tolerating(() => {
            const { subfolders, task, flaws } = cache.memo(location.folder, (files) => {
              const facts = readFolder(files, location.folder);
              return full ? facts : abridged(facts);
            });
            below = subfolders;
            if (task !== null) {
              scanned.push({ location, facts: hasPending(location) ? readWithPending(reader, location).facts : task });
            }
            return flaws.map((flaw) => ({ ...flaw, level: "contract", file: `${location.folder}/${flaw.file}` }));
          });
          return below;
        });
        tolerating(() => {
          closeout = cache.memo("closeout rows", (files) => readCloseoutRows(layout, files));
          return [];
        });
        return {
          scanned: scanned.sort((a, b) => compareText(a.location.folder, b.location.folder)),
          problems,
          closeout,
        };
      }

      const surveyAll = Effect.fnUntraced(function* (confirmed: ReadonlyArray<ScannedTask>) {
        const surveys = new Map<string, Survey | undefined>();
        const tasks = confirmed.map(({ location: { folder }, facts: { record } }) => ({ folder, record }));
        const shared = tasks.length > 1 ? (yield* forManyTasks(git, product, tasks)).product : product;
        for (const { folder, record } of tasks) surveys.set(folder, yield* surveyTask(shared, folder, record));
        return surveys;
      });

      const scan = Effect.fnUntraced(function* (layout: Layout, reader: Reader, cache: Cache, options: ScanOptions) {
        const trusted = yield* Effect.forkChild(refuseTrackedLocalFolder(project, git), { startImmediately: true });
        const { scanned, problems, closeout } = yield* reading(() => readFolders(layout, reader, cache, options));
        const verdicts = yield* auditConfirmations(git, cache, scanned);
        yield* Fiber.join(trusted);
        const endorsements = yield* endorsed(cache, scanned);
        cache.save();
        const surveys = yield* surveyAll(scanned.filter(({ facts }) => needsSurvey(facts)));
        const active = yield* reading(() => activeTaskId(reader));
        const tasks = scanned.map(({ location, facts }) =>
          deriveTask(location, facts, {
            closeoutRow: closeout[location.folder],
            audited: verdicts.get(location.folder),
            endorsement: endorsements?.get(location.folder),
            survey: surveys.get(location.folder),
            active: location.id === active,
          })
        );
        return { tasks, problems };
      });

      return {
        all: (options) =>
          Effect.suspend(() => {
            // A cache keeps only what was used, so a part of the tasks would push the rest out of it.
            const cache = options.only ? withoutCache(project) : cacheFor(project, options.full ? "records" : "tasks");
            return scan(layout, reader, cache, options);
          }),
        drafted: (layout, draft) => scan(layout, draft, readingFrom(draft), { full: false }),
        task: Effect.fnUntraced(function* (reference) {
          const active = yield* reading(() => activeTaskId(reader));
          const wanted = reference ?? active ?? (yield* new NoActiveTask());
          const location = yield* deciding(() => resolveTask(layout, reader, wanted));
          const { facts, records } = yield* reading(() => readWithPending(reader, location));
          const surroundings = {
            active: location.id === active,
            closeoutRow: yield* reading(() => closeoutRowOf(layout, reader, location)),
            audited: (yield* auditConfirmations(git, withoutCache(project), [{ location, facts }])).get(
              location.folder,
            ),
            endorsement: (yield* endorsed(withoutCache(project), [{ location, facts }]))?.get(location.folder),
            survey: needsSurvey(facts) ? yield* surveyTask(product, location.folder, facts.record) : undefined,
          };
          return Object.assign(deriveTask(location, facts, surroundings), { records });
        }),
      };
    }),
  );
