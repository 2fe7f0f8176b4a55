// Words the way in which a script ended, for someone who never saw the stage.
import { pathToFileURL } from "node:url";
import { denied, type Limits, overLimit, ScriptFailed } from "../../domain/presets/script.ts";
import type { Finished } from "./child.ts";

const REFUSAL = /Requires (\w+) access(?: to ("[^\n]*?"(?=,|$)|<\w+>))?/m;

/** Without the stage's paths, and without the control characters with which a script could drive the terminal. */
function plain(text: string, root: string): string {
  const prefixes = [pathToFileURL(root).href, root].flatMap((top) => [`${top}/project/`, `${top}/preset/`, `${top}/`]);
  return prefixes.reduce((rest, prefix) => rest.replaceAll(prefix, ""), text).replace(/[^\P{Cc}\n\t]/gu, "").trim();
}

const failed = (message: string): ScriptFailed =>
  new ScriptFailed({ code: "script-failed", message, hint: "Nothing was changed. Fix the cause, and run it again." });

/** `undefined` if the script succeeded. */
export function failureOf({ ending, exceeded, stderr }: Finished, root: string, limits: Limits) {
  if (exceeded !== undefined) return overLimit(limits, exceeded);
  if (ending?.kind === "out-of-memory") return overLimit(limits, "memoryBytes");
  if (ending?.kind === "exit" && ending.code === 0) return undefined;

  const said = plain(ending?.kind === "error" ? ending.message.slice(0, 4096) : stderr, root);
  if (ending === undefined && /out of memory/i.test(said)) return overLimit(limits, "memoryBytes");
  if (ending?.kind !== "error") {
    const how = ending === undefined ? "crashed" : `exited with code ${ending.code}`;
    return failed(`The script ${how}${said && `: ${said}`}`);
  }
  const [, permission, subject = ""] = REFUSAL.exec(said) ?? [];
  if (permission !== undefined) return denied(permission, subject);
  if (/requires unscoped --allow-read and --allow-write/.test(said)) {
    return denied("write", "a symbolic link", "A script can make only regular files and folders.");
  }
  const place = ending.stack.split(`${pathToFileURL(root).href}/preset/`)[1]?.match(/^[^\s:]+:\d+/)?.[0];
  return failed(`The script failed${place === undefined ? "" : ` at ${plain(place, root)}`}: ${said}`);
}
