import { token } from "../markdown/inline.ts";
import type { PresetUse } from "./bundle.ts";
import type { PresetSource } from "./discovery.ts";
import type { Named, Preset } from "./preset.ts";

interface Installed {
  readonly source: PresetSource;
  readonly preset: Preset;
  readonly scriptSha256s: Named<string>;
}

/** Whether another tool made the task with a preset of its own, which only shares its id with a builtin one. */
export const isNamesake = ({ bundle: { audit } }: PresetUse, { source }: Installed): boolean =>
  source === "builtin" && (typeof audit !== "object" || audit.packageSha256 === "");

/** How the installed preset differs from the one that the task was made with. */
export function driftOf(use: PresetUse, installed: Installed): Array<string> {
  const { preset, scriptSha256s } = installed;
  const drift: Array<string> = [];
  const [kind, kindNow] = [token(use.kind || "general"), token(preset.task.kind)];
  if (kind !== kindNow) drift.push(`kind ${kind} is now ${kindNow}`);
  if (use.version !== `${preset.version}`) drift.push(`version ${use.version || "?"} is now ${preset.version}`);
  const { audit } = use.bundle;
  if (typeof audit !== "object" || isNamesake(use, installed)) return drift;
  if (![preset.manifestSha256, ""].includes(audit.manifestSha256)) drift.push("manifest hash mismatch");
  for (const [key, hash] of Object.entries(audit.scriptSha256s)) {
    if (scriptSha256s[key] !== hash) drift.push(`script hash mismatch for ${key}`);
  }
  return drift;
}
