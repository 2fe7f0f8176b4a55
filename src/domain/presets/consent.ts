// What a person is shown before a preset's scripts may run.
import { Refused } from "../errors.ts";
import { oneLine } from "../markdown/inline.ts";
import type { Usable } from "./package.ts";
import type { Named, Preset, Runnable } from "./preset.ts";

/** The entrypoints and actions that are code, by name. */
export const runnablesOf = ({ entrypoints, actions }: Preset): Array<readonly [string, Runnable]> =>
  [entrypoints, actions].flatMap((group: Named<Runnable & { type: string }>) =>
    Object.entries(group).filter(([, { type }]) => type !== "template")
  );

export const needsConsent = ({ source, preset }: Usable): boolean =>
  source !== "builtin" && runnablesOf(preset).length > 0;

export const permissionLines = (preset: Preset): Array<string> =>
  runnablesOf(preset).flatMap(([name, { command, reads, writes }]) => [
    `${name} runs ${oneLine(command)}`,
    `  reads:  ${oneLine(["its task", "what it writes", ...reads].join(", "))}`,
    `  writes: ${oneLine(writes.join(", "))}`,
  ]);

export const consentLines = ({ preset, source, sha256 }: Usable): Array<string> => [
  `Preset ${preset.id}@${preset.version} (${source}, sha256 ${
    sha256.slice(0, 12)
  }) has scripts that you have not allowed:`,
  ...permissionLines(preset).map((line) => `  ${line}`),
];

export const notAllowed = (from: Usable): Refused =>
  new Refused({
    code: "preset-scripts-not-allowed",
    message: consentLines(from).join("\n"),
    hint: `Read them in ${from.folder}, then add --allow-scripts, or run this at a terminal to be asked.`,
  });
