import { type Diagnostic, placeOf } from "../domain/checks/diagnostic.ts";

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
