// A check's warnings as a queue of work: what kind each is, when it is due, and who can fix it.
import { type Diagnostic, diagnosticLine } from "../checks/diagnostic.ts";
import type { Layout } from "../project/layout.ts";
import { isWithin, targetPath } from "../project/paths.ts";

type Kind = readonly [
  codes: RegExp,
  type: string,
  category: string,
  phase: string,
  fixability: string,
  priority: string,
];

const CONTRACT = ["Plan Contract Missing", "active-task-contracts", "guided", "P2"] as const;
const REVIEW = ["review-evidence", "human-evidence", "P2"] as const;
const KINDS: ReadonlyArray<Kind> = [
  [/^missing-file-brief/, "missing-brief", ...CONTRACT],
  [/^missing-file-execution/, "missing-execution-strategy", ...CONTRACT],
  [/^missing-file-visual|^visual-map-legacy/, "missing-visual-map", ...CONTRACT],
  [/^review-section|^missing-file-review|^verifier/, "review-schema-gap", "Review Finding", ...REVIEW],
  [/evidence/, "missing-evidence", "Missing Evidence", ...REVIEW],
  [
    /^governance-table/,
    "governance-table-entropy",
    "Governance Table Boundary",
    "global-table-boundary",
    "manual",
    "P2",
  ],
  [/^legacy-documents/, "legacy-reference-gap", "Adoption Advice", "strict-cutover", "template", "P3"],
  [/^legacy-compat|^capability-/, "capability-adoption", "Adoption Advice", "baseline", "decision", "P3"],
  [/finding|confirmation/, "review-finding", "Review Finding", "triage", "manual", "P3"],
];
const OTHER: Kind = [/^/, "schema-drift", "Schema Drift", "strict-cutover", "manual", "P1"];

const kindOf = (code: string): Kind => KINDS.find(([codes]) => codes.test(code)) ?? OTHER;

export const categoryOf = ({ code }: Diagnostic): string => kindOf(code)[2];

function scopeOf(layout: Layout, file: string, type: string): string {
  if (isWithin(file, layout.modulesRoot)) return "module";
  if (type.startsWith("review")) return "review";
  if (isWithin(file, layout.tasksRoot)) return "task";
  return type === "legacy-reference-gap" ? "reference" : type === "capability-adoption" ? "capability" : "project";
}

export const warningQueue = (layout: Layout, warnings: ReadonlyArray<Diagnostic>) =>
  warnings.map((warning, index) => {
    const [, type, category, phase, fixability, priority] = kindOf(warning.code);
    const scope = scopeOf(layout, warning.file, type);
    return {
      id: `AD-${String(index + 1).padStart(3, "0")}`,
      category,
      type,
      scope,
      priority: /invalid|blocking/.test(warning.code) ? "P1" : priority,
      phase: scope === "module" && /review|strict|triage/.test(phase) ? "module-classification" : phase,
      fixability,
      status: "open",
      confidence: kindOf(warning.code) === OTHER ? "medium" : "high",
      severity: warning.adoption ? "advice" : "warning",
      title: warning.message,
      affected: warning.file,
      affectedPaths: [targetPath(warning.file)],
      requiredAction: warning.fix,
      detail: diagnosticLine(warning),
    };
  });
