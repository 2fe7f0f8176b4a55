import * as Effect from "effect/Effect";
import { keepingBlock } from "../../domain/agents/block.ts";
import { reading, Refused } from "../../domain/errors.ts";
import { recordProjections } from "../../domain/project/projections.ts";
import { auditTemplates, declaredProjections } from "../../domain/project/template_audit.ts";
import { Store } from "../../services/store.ts";
import { Workspace } from "../../services/workspace.ts";
import { openDesk, type WriteOptions } from "../desk.ts";

const audit = Effect.gen(function* () {
  const { project, reader } = yield* Workspace;
  if (project.unreadable) return yield* project.unreadable;
  if (project.mode === "local") {
    return yield* new Refused({ code: "no-project", message: "A local store has no templates", hint: "harness init" });
  }
  return yield* reading(() => auditTemplates(project, reader));
});

export const auditProjectTemplates = Effect.fn("auditProjectTemplates")(function* () {
  yield* (yield* Store).settle;
  return yield* audit;
});

/** Writes the files that are missing, or still as an earlier template left them. The audit is from before. */
export const refreshTemplates = Effect.fn("refreshTemplates")(function* (options: WriteOptions) {
  const transaction = yield* (yield* Store).begin(options);
  const before = yield* audit;
  const { project, draft } = yield* openDesk;
  const due = before.projections.filter(({ action }) => action.startsWith("would-"));
  const change = yield* reading(() => {
    const written = declaredProjections(project).filter(({ path }) => due.some((one) => one.destination === path));
    for (const { path, text } of written) draft.write(path, keepingBlock(draft.text(path), text));
    recordProjections(draft, project.layout, written);
    return draft.toChange("chore(harness): refresh templates");
  });
  return { audit: before, due, outcome: yield* transaction.apply(change) };
}, Effect.scoped);
