// A check for a machine to read.
import type * as Effect from "effect/Effect";
import { build } from "../../build.ts";
import { workflowCommands } from "../../domain/ci/github.ts";
import type { Checked, Report } from "../../domain/ci/report.ts";
import { sarifLog } from "../../domain/ci/sarif.ts";
import { summaryPage } from "../../domain/ci/summary.ts";
import type { Failure } from "../../domain/errors.ts";
import { fromProject } from "../../domain/project/paths.ts";
import { verdictLine } from "../../present/diagnostics.ts";
import { printJson, printLines } from "../output.ts";

export type ReportFormat = "github" | "sarif" | "markdown";

const print = (format: ReportFormat, report: Report): Effect.Effect<void> =>
  format === "sarif"
    ? printJson(sarifLog(report, build.version))
    : printLines([format === "github" ? workflowCommands(report) : summaryPage(report).trimEnd()]);

export const printReport = (format: ReportFormat, checked: Checked): Effect.Effect<void> =>
  print(format, {
    diagnostics: [...checked.failures, ...checked.warnings].map((one) => ({
      ...one,
      file: fromProject(checked.project, one.file),
    })),
    verdict: verdictLine(checked),
    completed: true,
    branch: checked.branch,
  });

/** So that whoever reads only the report learns why there is none. */
export const printNoReport = (format: ReportFormat, { code, message, hint }: Failure): Effect.Effect<void> =>
  print(format, {
    diagnostics: [{ code, message, fix: hint, severity: "failure", file: "", line: 0, adoption: false }],
    verdict: "Harness check could not be made",
    completed: false,
    branch: undefined,
  });
