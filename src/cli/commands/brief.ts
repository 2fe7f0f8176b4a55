import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { type Brief, briefOnProject } from "../../app/project/brief.ts";
import { BadUsage } from "../../domain/errors.ts";
import { escapeText, oneLine } from "../../domain/markdown/inline.ts";
import { describe } from "../describe.ts";
import { common, toggle } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { printJson, printLines } from "../output.ts";

const listed = (items: ReadonlyArray<string>): string => items.join(", ") || "none";

function factsOf({ git, spec, profile, active, ...brief }: Brief): Array<readonly [label: string, value: string]> {
  const checkout = git &&
    [git.branch ?? "detached", git.sha?.slice(0, 12) ?? "no commit yet", git.dirty ? "dirty" : "clean"];
  return [
    ["Root", brief.root],
    ["Scope", brief.scope],
    ["Git", checkout?.join(", ") ?? "no repository"],
    ["Task stores", listed(brief.stores) + (brief.layout === null ? "" : ` (layout ${brief.layout})`)],
    ["Instructions", listed(brief.instructions)],
    ["Spec", spec.path === null ? "none" : `${spec.path}${spec.source === "draft" ? " (local draft)" : ""}`],
    ["Profile", `${profile.name} (checks: ${listed(profile.checks)}; reviews: ${listed(profile.reviews)})`],
    ["All profiles", listed(profile.available)],
    ["Files of note", listed(brief.surfaces)],
    ["Active task", active ? `${active.id} (${active.state}, ${active.readiness})` : "none"],
    ...active ? [["Sync", active.sync.reason ?? active.sync.status] as const] : [],
    ...(active?.caveats ?? []).map((caveat) => ["Warning", caveat] as const),
  ];
}

export const brief = Command.make(
  "brief",
  { markdown: toggle("markdown", "Print it as Markdown"), ...common },
  Effect.fnUntraced(function* (input) {
    if (input.json && input.markdown) {
      return yield* new BadUsage({ message: "--json and --markdown are two formats", hint: "Choose one." });
    }
    const found = yield* briefOnProject.pipe(inProject({ ...input, readOnly: true }, "anywhere"));
    if (input.json) return yield* printJson(found);
    yield* printLines(
      input.markdown
        ? ["# Brief", "", ...factsOf(found).map(([label, value]) => `- **${label}:** ${escapeText(value)}`)]
        : factsOf(found).map(([label, value]) => `${label}: ${oneLine(value)}`),
    );
  }),
).pipe(describe("Say what is here: Git, instructions, spec, profile and active task. Writes nothing", "harness brief"));
