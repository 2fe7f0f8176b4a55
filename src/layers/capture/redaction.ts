import { parentOf, withFolderAs } from "../../domain/project/paths.ts";
import { Rules } from "../../domain/redaction/rules.ts";
import * as Text from "../../domain/redaction/text.ts";
import { homeOf, realPathOf } from "../files.ts";

export { redactText, redactWords } from "../../domain/redaction/text.ts";

let known: Rules | undefined;

/** The redaction rules, with the secrets of this process's environment. */
export const rules = (): Rules => known ??= new Rules(Deno.env.toObject());

/** The root as the user's shell spells it, which differs behind a link such as /tmp on macOS. */
function asTyped(root: string): string {
  try {
    for (let folder = Deno.env.get("PWD") ?? ""; folder !== ""; folder = parentOf(folder)) {
      if (realPathOf(folder) === root) return folder;
    }
  } catch { /* A folder that cannot be examined is not the project's. */ }
  return root;
}

export function redactProse(text: string, root: string): string {
  const real = /[\\/]/.test(text) ? withFolderAs(text, asTyped(root), ".") : text;
  return Text.redactProse(rules(), real, root, homeOf());
}
