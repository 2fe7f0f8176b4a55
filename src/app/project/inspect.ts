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
import type { Inspection } from "../../domain/reports/status_record.ts";
import { Git } from "../../services/git.ts";
import { Scanner, type ScanOptions } from "../../services/scanner.ts";
import { Store } from "../../services/store.ts";
import { Validator } from "../../services/validator.ts";
import { Workspace } from "../../services/workspace.ts";

/** Reads the whole project and runs every validator on it. `lenient` judges it as if it were adopting the format. */
export const inspectProject = Effect.fn("inspectProject")(
  function* (
    options: ScanOptions & { readonly profile: Profile; readonly strict: boolean; readonly lenient?: boolean },
  ) {
    const { project, reader } = yield* Workspace;
    const git = yield* Git;
    const strict = options.strict || !(project.adopting || options.lenient);
    const published = options.profile === "source-package";

    yield* (yield* Store).settle;
    const status = yield* Effect.forkChild(git.status, { startImmediately: true });
    const { tasks, problems } = yield* (yield* Scanner).all(options);
    const capabilities = yield* reading(() => capabilitiesOf(project, reader));
    const found = [
      ...yield* reading(() => checkCapabilities(project, capabilities, reader)),
      ...problems,
      ...yield* (yield* Validator).check(tasks, strict),
      ...published
        ? checkSourcePackage(yield* git.tracked(["."]))
        : yield* reading(() => checkLegacyDocuments(project, reader)),
    ];
    const entries = yield* Fiber.join(status);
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
    } satisfies Inspection;
  },
);
