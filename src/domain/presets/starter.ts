import plan from "../../../templates/preset/plan.md" with { type: "text" };
import manifest from "../../../templates/preset/preset.yaml" with { type: "text" };
import report from "../../../templates/preset/report.mjs.txt" with { type: "text" };
import { bytesOf } from "../changes/change.ts";
import type { Files } from "./package.ts";
import { MANIFEST_FILE } from "./preset.ts";

/** A small preset that works as it is: an input, a template and a script. */
export const starterFiles = (id: string): Files =>
  new Map([
    [MANIFEST_FILE, bytesOf(manifest.replaceAll("{{id}}", id))],
    ["templates/plan.md", bytesOf(plan)],
    ["scripts/report.mjs", bytesOf(report)],
  ]);
