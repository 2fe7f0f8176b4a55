import { type Diagnostic, placeOf } from "../domain/checks/diagnostic.ts";
import type { Inspection } from "../domain/reports/status_record.ts";
import { counted } from "./words.ts";

/** How many of one kind of warning are shown unless all are asked for. */
export const FEW = 5;

/** One block for each code. A fix that all of a block share is said once. */
export function grouped(label: string, diagnostics: ReadonlyArray<Diagnostic>, most: number): Array<string> {
  return [...Map.groupBy(diagnostics, ({ code, adoption }) => `${adoption ? "adoption-needed: " : ""}${code}`)]
    .flatMap(([code, group]) => {
      const shown = group.slice(0, most);
      return [
        `${label}: ${code}${group.length > 1 ? ` (${group.length})` : ""}`,
        ...shown.flatMap((diagnostic, index) => [
          `  ${placeOf(diagnostic)}: ${diagnostic.message}`,
          ...index === most - 1 && group.length > most
            ? [`  and ${group.length - most} more (see them with --all)`]
            : [],
          ...shown[index + 1]?.fix === diagnostic.fix ? [] : [`  fix: ${diagnostic.fix}`],
        ]),
      ];
    });
}

export function checkLines(
  { project, tasks, failures, warnings }: Inspection<unknown>,
  profile: string,
  allWarnings: boolean,
  mostFailures = Infinity,
): Array<string> {
  const counts = [
    counted(tasks.length, "task"),
    counted(failures.length, "failure"),
    counted(warnings.length, "warning"),
  ];
  return [
    ...grouped("Warning", warnings, allWarnings ? Infinity : FEW),
    ...grouped("Failure", failures, mostFailures),
    `Harness check ${failures.length > 0 ? "failed" : "passed"} (${profile}): ${project.root} (${counts.join(", ")})`,
  ];
}
