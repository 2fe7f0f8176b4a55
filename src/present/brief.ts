import type { Brief } from "../app/project/brief.ts";
import { oneLine } from "../domain/markdown/inline.ts";

const listed = (items: ReadonlyArray<string>): string => items.join(", ") || "none";

export function briefFacts(
  { git, spec, profile, active, ...brief }: Brief,
): Array<readonly [label: string, value: string]> {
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

export const briefLines = (brief: Brief): Array<string> =>
  briefFacts(brief).map(([label, value]) => `${label}: ${oneLine(value)}`);
