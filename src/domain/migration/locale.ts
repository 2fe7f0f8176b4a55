// Which language a project's documents are in.
import { ifReadable } from "../errors.ts";
import { type Layout, tablesOf } from "../project/layout.ts";
import type { Locale } from "../project/project.ts";
import type { Reader } from "../project/reader.ts";
import { FILE } from "../tasks/files.ts";
import type { TaskLocation } from "../tasks/location.ts";
import { ENTRY_FILES } from "./places.ts";

export interface Probe {
  readonly suggested: Locale;
  readonly confidence: "requires-human-choice" | "medium" | "low";
  readonly mixedLanguageDetected: boolean;
  readonly signals: ReadonlyArray<{ readonly path: string; readonly hanChars: number; readonly latinWords: number }>;
  readonly totals: { readonly hanChars: number; readonly latinWords: number };
}

const SAMPLE_LENGTH = 20_000;
const MOST_SIGNALS = 12;

export function probeLocale(layout: Layout, reader: Reader, tasks: ReadonlyArray<TaskLocation>): Probe {
  const signals: Array<Probe["signals"][number]> = [];
  const paths = [
    ...ENTRY_FILES,
    layout.ledger,
    tablesOf(layout).regression,
    `${layout.planningRoot}/Delivery-SSoT.md`,
    ...tasks.slice(0, MOST_SIGNALS).map(({ folder }) => `${folder}/${FILE.plan}`),
  ];
  for (const path of paths) {
    ifReadable(() => {
      const text = reader.text(path)?.slice(0, SAMPLE_LENGTH);
      if (text && signals.length < MOST_SIGNALS) {
        const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
        signals.push({ path, hanChars: count(/[\u3400-\u9fff]/g), latinWords: count(/[A-Za-z]{3,}/g) });
      }
    });
  }
  const total = (key: "hanChars" | "latinWords"): number => signals.reduce((sum, signal) => sum + signal[key], 0);
  const [hanChars, latinWords] = [total("hanChars"), total("latinWords")];
  const mixedLanguageDetected = hanChars >= 10 && latinWords >= 15;
  return {
    suggested: hanChars > 0 && hanChars >= 0.4 * latinWords ? "zh-CN" : "en-US",
    confidence: mixedLanguageDetected ? "requires-human-choice" : hanChars + latinWords > 0 ? "medium" : "low",
    mixedLanguageDetected,
    signals,
    totals: { hanChars, latinWords },
  };
}
