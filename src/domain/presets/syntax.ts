// A manifest is written in YAML, or in an older dialect of `key: value` lines that a YAML parser rejects or misreads:
// there `{{…}}`, `*`, `: ` and a trailing `#` are all plain text. Both are read into the same tree.
import type * as YamlModule from "yaml";
import { unlessTooDeep } from "../objects.ts";
import { withoutBom } from "../text.ts";
import type { Remark } from "./preset.ts";

/** The `yaml` package, which callers load only for a manifest that needs it. */
export type Yaml = Pick<
  typeof YamlModule,
  "parseDocument" | "LineCounter" | "isAlias" | "isMap" | "isScalar" | "isSeq"
>;

/** Every scalar is text. The key that it belongs to decides whether that is a number or a truth value. */
export interface Node {
  readonly line: number;
  readonly value: string | ReadonlyArray<Node> | Map<string, Node>;
}

const ENTRY = /^([\w-]+)[ \t]*:(.*)$/;
/** Keys whose values are prose, or whose children's are, so that a `#` in them is no sign of a comment. */
const PROSE = /^(?:purpose|defaultOutcome|value|default|label|summary|usedBy|producedBy)$/;
const PROSE_PARENT = /^(?:templateValues|metadata)$/;
const COMMENTED = /^(?:"[^"]*"|'[^']*'|\[[^\]]*\])\s+#/;
const COMMENTED_WORD = /^(?:\S+\s+)?#/;
const FLOW_MAPPING = /^\{\s*(?:[\w-]+:\s|\}$)/;

const unquote = (text: string): string => /^(["']).*\1$/.test(text) ? text.slice(1, -1) : text;

function dialectValue(text: string, line: number): Node["value"] {
  if (text === "") return new Map();
  if (!text.startsWith("[") || !text.endsWith("]")) return unquote(text);
  const items = text.slice(1, -1).split(",").map((item) => item.trim().replace(/^["']|["']$/g, ""));
  return items.filter((item) => item !== "").map((value) => ({ line, value }));
}

export interface DialectReading {
  /** `undefined` if a line is not `key: value`. */
  readonly root: Node | undefined;
  /** Whether the text shows signs of being meant as YAML. */
  readonly likeYaml: boolean;
}

export function readDialect(text: string): DialectReading {
  const top = { key: "", indent: -1, entries: new Map<string, Node>() };
  const open = [top];
  let likeYaml = false;
  let scalarIndent = Infinity;
  for (const [index, raw] of withoutBom(text).split(/\r\n?|\n/).entries()) {
    const content = raw.trim();
    if (content === "" || content.startsWith("#")) continue;
    const [, key, rest] = ENTRY.exec(content) ?? [];
    if (key === undefined || rest === undefined) return { root: undefined, likeYaml: true };

    const indent = raw.length - raw.trimStart().length;
    while (indent <= (open.at(-1) ?? top).indent) open.pop();
    const parent = open.at(-1) ?? top;
    const written = rest.trim();
    const isProse = PROSE.test(key) || PROSE_PARENT.test(parent.key);
    likeYaml ||= indent > scalarIndent || FLOW_MAPPING.test(written) || COMMENTED.test(written) ||
      (!isProse && COMMENTED_WORD.test(written));

    const value = dialectValue(written, index + 1);
    parent.entries.set(key, { line: index + 1, value });
    if (value instanceof Map) open.push({ key, indent, entries: value });
    scalarIndent = value instanceof Map ? Infinity : indent;
  }
  return { root: { line: 0, value: top.entries }, likeYaml };
}

/** The tree, or the syntax errors. */
export const readYaml = (text: string, yaml: Yaml): Node | Array<Remark> =>
  unlessTooDeep(() => treeOf(text, yaml)) ?? [{ line: 0, message: "not valid YAML: it is nested too deeply" }];

function treeOf(text: string, yaml: Yaml): Node | Array<Remark> {
  const lineCounter = new yaml.LineCounter();
  const source = text.replace(/\r(?!\n)/g, "\n");
  const document = yaml.parseDocument(source, {
    lineCounter,
    schema: "failsafe",
    stringKeys: true,
    prettyErrors: false,
    uniqueKeys: false, // The library's search for them takes quadratic time.
  });
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line;
  const errors = document.errors.map(({ pos, message }) => ({ line: lineAt(pos[0]), message }));

  // An alias shares its anchor's value instead of copying it, so nested aliases cannot blow up or loop.
  const anchored = new Map<string | undefined, Node["value"]>();
  const entriesOf = ({ items }: YamlModule.YAMLMap, line: number): Map<string, Node> => {
    const entries = new Map<string, Node>();
    for (const { key, value } of items) {
      const at = lineOf(key) ?? line;
      if (entries.has(String(key))) errors.push({ line: at, message: "Map keys must be unique" });
      entries.set(String(key), convert(value, at));
    }
    return entries;
  };
  const convert = (node: unknown, line: number): Node => {
    if (yaml.isAlias(node)) {
      const value = anchored.get(node.source);
      if (value === undefined) errors.push({ line, message: `*${node.source} names no anchor` });
      return { line, value: value ?? "" };
    }
    if (!yaml.isMap(node) && !yaml.isSeq(node) && !yaml.isScalar(node)) return { line, value: "" };
    const value = yaml.isMap(node)
      ? entriesOf(node, line)
      : yaml.isSeq(node)
      ? node.items.map((item) => convert(item, lineOf(item) ?? line))
      : String(node.value ?? "").trimEnd();
    anchored.set(node.anchor, value);
    return { line, value };
  };
  const lineOf = (node: unknown): number | undefined => yaml.isScalar(node) ? lineAt(node.range?.[0]) : undefined;

  const root = errors.length === 0 ? convert(document.contents, 0) : undefined;
  if (root !== undefined && errors.length === 0) return root;
  return errors.filter(({ line }, index) => line !== errors[index - 1]?.line).map(({ line, message }) => ({
    line,
    message: `not valid YAML: ${message} (quote any text that starts with {{ or *, or holds a colon)`,
  }));
}
