import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import { diagnosticLine, weigh } from "../../domain/checks/diagnostic.ts";
import {
  checkCapabilities,
  checkLegacyDocuments,
  checkSourcePackage,
  checkWorkTree,
  type Profile,
} from "../../domain/checks/project.ts";
import { reading } from "../../domain/errors.ts";
import { capabilitiesOf } from "../../domain/project/capabilities.ts";
import { isLocal } from "../../domain/project/layout.ts";
import type { Inspection } from "../../domain/reports/status_record.ts";
import { Git } from "../../services/git.ts";
import { type Scan, type ScanError, Scanner, type ScanOptions } from "../../services/scanner.ts";
import { Store } from "../../services/store.ts";
import { Validator } from "../../services/validator.ts";
import { Workspace } from "../../services/workspace.ts";
import { type CheckedTask, checkedTask } from "../../domain/checks/tasks.ts";

interface Strictness {
  readonly profile: Profile;
  readonly strict: boolean;
  /** Judges the project as if it were adopting the format. */
  readonly lenient?: boolean;
}

const inspect = Effect.fn("inspectProject")(
  function* <T>(
    options: Strictness,
    scan: (scanner: Scanner["Service"]) => Effect.Effect<Scan<T>, ScanError>,
    checked: (task: T) => CheckedTask,
  ) {
    const { project, reader } = yield* Workspace;
    const git = yield* Git;
    const strict = options.strict || !(project.adopting || options.lenient);
    const published = options.profile === "source-package";

    yield* (yield* Store).settle;
    const status = yield* Effect.forkChild(git.status, { startImmediately: true });
    const validator = yield* Validator;
    // The status comes back no sooner than the scan first waits for Git, so this starts in that wait.
    const documents = yield* Effect.forkChild(Effect.andThen(Fiber.await(status), validator.documents(strict)));
    const { tasks, problems } = yield* scan(yield* Scanner);
    const capabilities = yield* reading(() => capabilitiesOf(project, reader));
    const found = [
      ...yield* reading(() => checkCapabilities(project, capabilities, reader)),
      ...problems,
      ...yield* validator.tasks(tasks.map(checked)),
      ...yield* Fiber.join(documents),
      ...published
        ? checkSourcePackage(yield* git.tracked(["."]))
        : yield* reading(() => checkLegacyDocuments(project, reader)),
    ];
    // Git may have looked while the scan was making the local folder, before that ignored itself.
    const entries = (yield* Fiber.join(status)).filter(({ path }) => !isLocal(path));
    const all = weigh([...found, ...checkWorkTree(new Set(entries.map(({ path }) => path)).size)], strict);
    const distinct = [...new Map(all.map((diagnostic) => [diagnosticLine(diagnostic), diagnostic])).values()];
    return {
      project,
      tasks,
      capabilities,
      strict,
      workTree: { inGit: yield* git.inRepository, entries },
      failures: distinct.filter(({ severity }) => severity === "failure"),
      warnings: distinct.filter(({ severity }) => severity === "warning"),
    } satisfies Inspection<T>;
  },
);

/** Reads the whole project and runs every validator on it. */
export const inspectProject = (options: Strictness & ScanOptions) =>
  inspect(options, (scanner) => scanner.all(options), checkedTask);

/** The same with only a summary of each task, which is quicker. */
export const checkProject = (options: Strictness) => inspect(options, ({ summaries }) => summaries, (task) => task);
