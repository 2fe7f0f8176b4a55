// What a YAML document says, without what an editor, Git or a formatter changes unasked. Every scan may need this, so
// it does without the parser: it finds where each entry starts and how deep it is, and takes the rest as words.
import { withoutBom } from "../text.ts";

const DASHES = /^[-\s]*?(?=[^-\s]|-\S|$)/;
const KEY = /^(?:[\w-]+|"[^"]*"|'[^']*')[ \t]*:(?=\s|$)/;

function valueOf(written: string): string {
  const value = written.replace(/[^\S\n]+/g, " ").trim().replace(/(?:\\?['"]){1,3}/g, '"');
  return /^[[{]/.test(value) ? value.replace(/ ?([[\]{},]) ?/g, "$1").replace(/,(?=[\]}])/g, "") : value;
}

/** A text that is the same for two documents which differ only in layout. It is for comparing, and not for showing. */
export function yamlWordingOf(yaml: string): string {
  const entries: Array<{ head: string; value: string }> = [{ head: "", value: "" }];
  const columns: Array<number> = [];
  let inValue = false;
  for (const line of withoutBom(yaml).split(/\r\n?|\n/)) {
    const indent = line.search(/\S/);
    if (indent < 0) continue;
    const dashes = DASHES.exec(line)?.[0] ?? "";
    const key = KEY.exec(line.slice(dashes.length))?.[0] ?? "";
    const goesOn = inValue && indent > (columns.at(-1) ?? -1);
    const starts = !goesOn && (key !== "" || dashes.length > indent);
    if (starts) {
      while ((columns.at(-1) ?? -1) >= dashes.length) columns.pop();
      entries.push({ head: `${columns.push(dashes.length)} ${valueOf(dashes + key)}`, value: "" });
      inValue = false;
    }
    const rest = (starts ? line.slice(dashes.length + key.length) : line).trim();
    if (rest !== "" && rest[0] !== "#") inValue = true;
    // Where a comment may end, the line's end counts.
    const entry = entries.at(-1);
    if (entry !== undefined) entry.value += ` ${rest}${/(?:^|\s)#/.test(rest) ? "\n" : ""}`;
  }
  return entries.map(({ head, value }) => `${head} ${valueOf(value)}`).join("\0");
}
