// Presets as `--json` shows them.
import { needsConsent, runnablesOf } from "../presets/consent.ts";
import type { Found } from "../presets/discovery.ts";
import { manifestPathOf, type Package, type Usable } from "../presets/package.ts";
import { remarkText, scriptsOf } from "../presets/preset.ts";
import { layoutV2 } from "../project/layout.ts";

export const listedRecord = (found: Found, folder: string) => ({
  id: found.id,
  version: found.valid ? found.preset.version : null,
  purpose: found.valid ? found.preset.purpose : "",
  compatibleBudgets: found.valid ? found.preset.compatibleBudgets : [],
  source: found.source,
  manifestPath: manifestPathOf({ folder }),
  valid: found.valid,
  failures: found.valid ? [] : found.failures.map(remarkText),
});

const { planningRoot, governanceRoot } = layoutV2();

function scriptWarnings({ preset, files }: Usable): Array<string> {
  return [...new Set(runnablesOf(preset).map(([, { command }]) => command))].flatMap((command) => {
    const code = new TextDecoder().decode(files.get(command));
    const path = [planningRoot, governanceRoot].find((path) => code.includes(path));
    return path === undefined ? [] : `${command} spells out ${path}; take it from the context's paths`;
  });
}

export function scriptPolicy(from: Usable, trusted: boolean) {
  const scriptCommands = scriptsOf(from.preset).map(([key]) => key);
  const hasScripts = scriptCommands.length > 0;
  return {
    hasScripts,
    scriptCommands,
    scriptSha256s: from.scriptSha256s,
    riskLevel: hasScripts ? "trusted-code" : "none",
    requiresTrustedSource: needsConsent(from),
    unsupportedCommands: scriptsOf(from.preset).filter(([, file]) => !/\.m?js$/.test(file)).map(([key]) => key),
    warnings: scriptWarnings(from),
    trusted,
  };
}

export const inspectedRecord = (from: Usable, trusted: boolean) => ({
  ...from.preset,
  source: from.source,
  manifestPath: manifestPathOf(from),
  packageSha256: from.sha256,
  scriptPolicy: scriptPolicy(from, trusted),
});

export function checkedRecord({ found, folder }: Package, inspected: ReturnType<typeof inspectedRecord> | undefined) {
  const { id, version, source, manifestPath, failures } = listedRecord(found, folder);
  const unsupported = inspected?.scriptPolicy.unsupportedCommands ?? [];
  return {
    ...inspected,
    id: inspected?.id ?? id,
    version,
    source,
    manifestPath,
    status: found.valid ? "pass" : "fail",
    failures,
    warnings: [
      ...found.warnings.map(remarkText),
      ...inspected?.scriptPolicy.warnings ?? [],
      ...unsupported.map((key) => `${key} cannot be run: a script is an ES module in an .mjs or .js file`),
    ],
  };
}
