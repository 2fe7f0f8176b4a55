import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Layer from "effect/Layer";
import type { Problem } from "../domain/checks/diagnostic.ts";
import { orUnreadable } from "../domain/checks/unreadable.ts";
import { deciding, reading } from "../domain/errors.ts";
import { compareText } from "../domain/project/paths.ts";
import { type CloseoutRows, readCloseoutRows } from "../domain/tasks/closeout.ts";
import { abridged, readFolder, readTaskFacts } from "../domain/tasks/facts.ts";
import { walkTaskRoots } from "../domain/tasks/location.ts";
import { closeoutRowOf } from "../domain/tasks/read_task.ts";
import { resolveTask } from "../domain/tasks/resolve.ts";
import { deriveTask } from "../domain/tasks/task.ts";
import { Git } from "../services/git.ts";
import { Scanner } from "../services/scanner.ts";
import { Workspace } from "../services/workspace.ts";
import { type Cache, type CacheFor, withoutCache } from "./cache.ts";
import { auditConfirmations, type ScannedTask } from "./commit_audits.ts";
import { refuseTrackedLocalFolder } from "./local_folder.ts";

export const scannerLayer = (cacheFor: CacheFor) =>
  Layer.effect(
    Scanner,
    Effect.gen(function* () {
      const { project, reader } = yield* Workspace;
      const { layout } = project;
      const git = yield* Git;

      function readFolders(cache: Cache, full: boolean) {
        const scanned: Array<ScannedTask> = [];
        const problems: Array<Problem> = [];
        let closeout: CloseoutRows = {};
        const tolerating = (read: () => Array<Problem>): void => void problems.push(...orUnreadable(read));
        walkTaskRoots(layout, reader, (location) => {
          let below: ReadonlyArray<string> = [];
          tolerating(() => {
            const { subfolders, task, flaws } = cache.memo(location.folder, (files) => {
              const facts = readFolder(files, location.folder);
              return full ? facts : abridged(facts);
            });
            below = subfolders;
            if (task !== null) {
              scanned.push({ location, facts: task });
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

      return {
        all: Effect.fnUntraced(function* ({ full }) {
          const trusted = yield* Effect.forkChild(refuseTrackedLocalFolder(project, git), { startImmediately: true });
          const cache = cacheFor(project, full ? "records" : "tasks");
          const { scanned, problems, closeout } = yield* reading(() => readFolders(cache, full));
          const verdicts = yield* auditConfirmations(git, cache, scanned);
          yield* Fiber.join(trusted);
          cache.save();
          const tasks = scanned.map(({ location, facts }) =>
            deriveTask(location, facts, {
              closeoutRow: closeout[location.folder],
              audited: verdicts.get(location.folder),
            })
          );
          return { tasks, problems };
        }),
        task: Effect.fnUntraced(function* (reference) {
          const location = yield* deciding(() => resolveTask(layout, reader, reference));
          const facts = yield* reading(() => readTaskFacts(reader, location.folder));
          const closeoutRow = yield* reading(() => closeoutRowOf(layout, reader, location));
          const verdicts = yield* auditConfirmations(git, withoutCache(project), [{ location, facts }]);
          return deriveTask(location, facts, { closeoutRow, audited: verdicts.get(location.folder) });
        }),
      };
    }),
  );
