import { SETTINGS_FILE, V1_MANIFEST, V2_MANIFEST } from "../project/layout.ts";
import { baseName, parentOf } from "../project/paths.ts";

/** Holds the settings, the profiles and the reviewers' keys. */
export const POLICY_FOLDER = parentOf(SETTINGS_FILE);

/** Whether a file is of a kind that sets a project's rules. No pattern can exempt one, or it could exempt itself. */
export const isPolicy = (path: string): boolean =>
  path.split("/").includes(POLICY_FOLDER) || [V1_MANIFEST, V2_MANIFEST].includes(baseName(path));
