// What a Markdown document says, without what an editor, Git or a formatter changes unasked.
import { yamlWordingOf } from "../contracts/wording.ts";
import { withoutBom } from "../text.ts";

const FENCE = /^(`{3,}(?=[^`]*$)|~{3,})\s*(.*)/;
const QUOTES = /^[\s>]+/;
const BULLET = /^(?:[-*+]|\d{1,9}[.)])(?:\s+|$)/;
/** A heading's underline, a rule, or the dashes under a table's header. */
const DRAWN = /^[-=*_:|\s]*$/;
/** Formatters rewrite fenced code too. In these languages its layout means nothing. */
const FREE_FORM = /^(?:[cm]?[jt]sx?|javascript|typescript|json[c5]?|s?css|less|graphql)\b/i;
/** A line may break, and gain a space, on either side of these. */
const SPACE_BY_CJK = / (?=[\u2e80-\u9fff\uff00-\uffef])|(?<=[\u2e80-\u9fff\uff00-\uffef]) /g;

/** Code in such a language, without its spacing, its kind of quotes, and the punctuation that is a matter of style. */
export const codeWordingOf = (code: string): string =>
  code.replaceAll("'", '"').replace(/\((\w+)\)\s*=>/g, " $1 =>").replace(/[\s;]+/g, " ")
    .replace(/(?<!\w) | (?!\w)/g, "").replace(/,(?=[)\]}])/g, "");

function codeOf(language: string, lines: ReadonlyArray<string>): string {
  if (FREE_FORM.test(language)) return codeWordingOf(lines.join("\n"));
  if (/^ya?ml\b/i.test(language)) return yamlWordingOf(lines.join("\n"));
  const margin = lines.reduce((least, line) => Math.min(least, line.search(/\S/)), Infinity);
  return lines.map((line) => line.slice(margin)).join("\n");
}

/** A line without its outer pipes, or the marks of a heading. */
function lineOf(line: string): string {
  if (line[0] === "#") return line.replace(/^#{1,6}(?=\s|$)|(?<=\s)#{1,6}$/g, "");
  if (!line.includes("|")) return line;
  const cells = line.split("|").map((cell) => cell.trim());
  return cells.slice(cells[0] === "" ? 1 : 0, cells.findLastIndex((cell) => cell !== "") + 1).join("|");
}

/** Emphasis may be written with either sign, and a formatter adds and drops escapes. A code span keeps all that. */
const proseOf = (lines: ReadonlyArray<string>): string =>
  lines.join(" ").replace(/\s+/g, " ").replace(SPACE_BY_CJK, "").trim().replace(
    /`[^`]+`|\\?[*_]|(?:\\?~){1,2}|\\[!-/:-@[-`{-~]|\[X\]/g,
    (found) => found[0] === "`" ? found : found === "[X]" ? "[x]" : found.slice(-1).replace("_", "*"),
  );

/** A text that is the same for two documents which differ only in layout. It is for comparing, and not for showing. */
export function wordingOf(markdown: string): string {
  const parts: Array<string> = [];
  let lines: Array<string> = [];
  let open: { readonly fence: string; readonly language: string } | undefined;
  const endPart = (): void => {
    parts.push(open ? `${open.language}\n${codeOf(open.language, lines)}` : proseOf(lines));
    lines = [];
  };
  for (const written of withoutBom(markdown).split(/\r\n?|\n/)) {
    const line = written.replace(QUOTES, "").trimEnd();
    const item = open ? line : line.replace(BULLET, "");
    const [, fence, language = ""] = FENCE.exec(item) ?? [];
    if (fence !== undefined && (open === undefined || (language === "" && fence.startsWith(open.fence)))) {
      endPart();
      open = open ? undefined : { fence, language };
    } else if (open !== undefined) {
      if (written.trim() !== "") lines.push(written.trimEnd());
    } else if (!DRAWN.test(line)) lines.push(`${item === line ? "" : "- "}${lineOf(item)}`);
  }
  endPart();
  return parts.join("\0");
}
