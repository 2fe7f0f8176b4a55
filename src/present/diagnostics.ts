import { type Diagnostic, placeOf } from "../domain/checks/diagnostic.ts";
import { CAVEAT, type Checked } from "../domain/ci/report.ts";
import { oneLine } from "../domain/markdown/inline.ts";
import { counted, warningLines } from "./words.ts";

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

const caveatsIn = ({ branch }: Checked): Array<string> =>
  branch?.tasks.flatMap(({ id, caveats }) => caveats.map((caveat) => oneLine(`${id} ${caveat}`))) ?? [];

/** `subject` says what was checked, for a reader who does not know. */
export function verdictLine(checked: Checked, subject = ""): string {
  const { tasks, failures, warnings, branch } = checked;
  const caveats = caveatsIn(checked).length;
  const counts = [
    counted(tasks.length, "task"),
    ...branch ? [`${branch.tasks.length} touched since ${oneLine(branch.since)}`] : [],
    counted(failures.length, "failure"),
    counted(warnings.length, "warning"),
  ];
  const qualified = caveats > 0 ? ` with ${counted(caveats, "caveat")}` : "";
  return `Harness check ${failures.length > 0 ? "failed" : "passed"}${qualified}${subject} (${counts.join(", ")})`;
}

export const checkLines = (
  checked: Checked,
  profile: string,
  allWarnings: boolean,
  mostFailures = Infinity,
): Array<string> => [
  ...grouped("Warning", checked.warnings.filter(({ code }) => code !== CAVEAT), allWarnings ? Infinity : FEW),
  ...grouped("Failure", checked.failures, mostFailures),
  ...warningLines(caveatsIn(checked)),
  verdictLine(checked, ` (${profile}): ${checked.project.root}`),
];
