import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { auditProjectTemplates, refreshTemplates } from "../../app/project/templates.ts";
import { counted } from "../../present/words.ts";
import { describe } from "../describe.ts";
import { common, parentFlags, toggle, writes } from "../flags.ts";
import { inProject, type ProjectInput } from "../in_project.ts";
import { printJson, printLines } from "../output.ts";
import { commitLine, commitRecord } from "../print/change.ts";

const APPLY = "next: harness templates refresh --apply";

const showAudit = Effect.fnUntraced(function* (input: ProjectInput & { readonly json: boolean }) {
  const audit = yield* auditProjectTemplates().pipe(inProject(input));
  if (input.json) return yield* printJson(audit);
  const { projections, projectAuthoredFindings, summary: { total, missing, refreshable, reportOnly } } = audit;
  yield* printLines([
    ...projections.filter(({ action }) => action !== "no-op")
      .map(({ action, destination, ownership }) => `${action} ${destination} (${ownership})`),
    ...[...projections, ...projectAuthoredFindings].flatMap(({ destination, pathFindings }) =>
      pathFindings.map(({ code, line }) => `warning: ${destination}:${line}: ${code}`)
    ),
    `${counted(total, "file")}: ${missing} missing, ${refreshable} out of date, ${reportOnly} yours`,
    ...missing + refreshable > 0 ? [APPLY] : [],
  ]);
});

const audit = Command.make("audit", common, showAudit)
  .pipe(describe("Say which files are missing, out of date or edited", "harness templates audit"));

const refresh = Command.make(
  "refresh",
  { apply: toggle("apply", "Write the files. Without it, this is a dry run"), ...writes },
  Effect.fnUntraced(function* (input) {
    const dryRun = input.dryRun || !input.apply;
    const { audit, due, outcome } = yield* refreshTemplates({ dryRun }).pipe(inProject(input));
    const changes = due.map(({ destination, source, action }) => ({
      destination,
      source,
      action: dryRun ? action : action.replace("would-", ""),
    }));
    const operation = "template-projection-refresh";
    yield* input.json
      ? printJson({ operation, dryRun, target: audit.target, changes, audit, commit: commitRecord(outcome, true) })
      : printLines(
        changes.length === 0 ? ["There is nothing to refresh."] : [
          ...changes.map(({ action, destination }) => `${action} ${destination}`),
          commitLine(outcome),
          ...dryRun ? [APPLY] : [],
        ],
      );
  }),
).pipe(
  describe(
    "Write the files that are missing or out of date, and none that you edited",
    "harness templates refresh --apply",
  ),
);

export const templates = Command.make("templates", parentFlags, showAudit).pipe(
  Command.withSubcommands([audit, refresh]),
  describe("Keep AGENTS.md and the standards up with this version", "harness templates audit"),
);
