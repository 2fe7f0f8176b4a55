import { withFolderAs } from "../project/paths.ts";
import { isSecretArgument } from "./keyed.ts";
import { REDACTED, Redactor } from "./redactor.ts";
import type { Rules } from "./rules.ts";

export function redactText(rules: Rules, text: string): string {
  const redactor = new Redactor(rules);
  const bytes = redactor.push(new TextEncoder().encode(text), true);
  return redactor.count === 0 ? text : new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
}

/** Where a colon leads on to a plain word, as in `Reset password: add tests`. That word is no secret. */
const CLAUSE = /(?<=:)(?= +[A-Za-z]?[a-z]{1,14}[.,;]?(?:\s|$))/;

/** What someone wrote, as it may be committed. Paths lose nothing: they start from the `root`, or from `~`. */
export const redactProse = (rules: Rules, text: string, root: string, home: string): string =>
  withFolderAs(withFolderAs(text, root, "."), home, "~").split(CLAUSE).map((part) => redactText(rules, part)).join("");

/** A command line without its secrets. A value here is a whole word, spaces and all, unless the word is a script. */
export function redactWords(rules: Rules, words: ReadonlyArray<string>): ReadonlyArray<string> {
  return words.map((word, index) => {
    const previous = words[index - 1] ?? "";
    if (/^-[\w-]+$/.test(previous) && !word.startsWith("--") && isSecretArgument(previous, word)) return REDACTED;
    const isScript = index === 0 || /^(-[a-z]*c|\/c)$/i.test(previous);
    const [, name, value = ""] = /^([\w.-]+)=(.*)$/s.exec(word) ?? [];
    const assigns = !isScript && name !== undefined && isSecretArgument(name, value);
    return redactText(rules, assigns ? `${name}=${REDACTED}` : word);
  });
}
