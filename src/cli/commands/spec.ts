import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { initSpec, promoteSpec } from "../../app/spec/draft.ts";
import { outlineSpec } from "../../app/spec/outline.ts";
import { specStatus } from "../../app/spec/status.ts";
import { onDisk, siteAt } from "../../domain/project/site.ts";
import { type FoundSpec, SPEC_DRAFT } from "../../domain/spec/find.ts";
import { Workspace } from "../../services/workspace.ts";
import { describe } from "../describe.ts";
import { common, toggle, writes } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { printJson, printLines } from "../output.ts";

/** Where to open the draft: by its path in the project, or by its absolute one when it is kept outside. */
const draftPath = Effect.map(
  Workspace,
  ({ project }) => project.localFolder === siteAt(project.root).localFolder ? SPEC_DRAFT : onDisk(project, SPEC_DRAFT),
);

const recordOf = ({ source, path, hasDraft }: FoundSpec) =>
  Effect.map(draftPath, (draft) => ({
    source,
    path: source === "draft" ? draft : path ?? null,
    draft: hasDraft ? draft : null,
  }));

function statusLines({ source, path, draft }: Effect.Success<ReturnType<typeof recordOf>>): Array<string> {
  if (source === "none") return ["There is no spec here.", "next: harness spec init"];
  if (source === "draft") return [`Spec: ${path} (local draft)`];
  return [`Spec: ${path}`, ...draft === null ? [] : [`It wins over the local draft, ${draft}`]];
}

const init = Command.make(
  "init",
  { local: toggle("local", "Keep the draft out of Git, as is always done"), ...writes },
  Effect.fnUntraced(function* (input) {
    const { created, ...found } = yield* initSpec(input);
    const record = yield* recordOf(found);
    if (input.json) return yield* printJson({ ...record, created, dryRun: input.dryRun });
    yield* printLines(
      !created
        ? [...statusLines(record), "It exists already, so nothing was written."]
        : input.dryRun
        ? [`Would create the local draft ${record.path}`]
        : [`Created the local draft ${record.path}`, "next: fill it in, then run harness spec promote --dry-run"],
    );
  }, (run, input) => inProject(input, "anywhere")(run)),
).pipe(describe("Start a local draft, which Git does not see", "harness spec init"));

const status = Command.make("status", common, (input) =>
  specStatus.pipe(
    Effect.flatMap(recordOf),
    Effect.flatMap((record) => input.json ? printJson(record) : printLines(statusLines(record))),
    inProject(input, "anywhere"),
  )).pipe(describe("Say which spec is in force", "harness spec status --json"));

const outline = Command.make(
  "outline",
  common,
  Effect.fnUntraced(function* ({ json }) {
    const { headings, ...found } = yield* outlineSpec;
    const record = yield* recordOf(found);
    yield* json ? printJson({ ...record, headings }) : printLines([
      ...statusLines(record),
      ...headings.map(({ level, title, line }) => `${line}: ${"#".repeat(level)} ${title}`),
    ]);
  }, (run, input) => inProject(input, "anywhere")(run)),
).pipe(describe("List the spec's headings, with their lines", "harness spec outline"));

const promote = Command.make(
  "promote",
  writes,
  Effect.fnUntraced(function* ({ json, dryRun }) {
    const { to, text } = yield* promoteSpec({ dryRun });
    const from = yield* draftPath;
    yield* json ? printJson({ from, to, dryRun, ...dryRun && { text } }) : printLines(
      dryRun
        ? [`Would copy ${from} to ${to}:`, "", ...text.trim().split(/\r?\n/)]
        : [`Copied ${from} to ${to}, which is now the spec. It is not committed yet.`],
    );
  }, (run, input) => inProject(input, "anywhere")(run)),
).pipe(describe("Copy the draft to SPEC.md, unless that exists", "harness spec promote --dry-run"));

export const spec = Command.make("spec").pipe(
  Command.withSubcommands([init, status, outline, promote]),
  describe("Draft a SPEC.md locally, read it, and promote it", "harness spec init", "harness spec outline"),
);
