// Sets or removes one value of a YAML document. Comments, other keys and all other bytes stay as they are.
import * as Predicate from "effect/Predicate";
import type * as Yaml from "yaml";
import { Unreadable } from "../errors.ts";
import { applySplices, type Splice } from "../markdown/splice.ts";
import { objectOf } from "../objects.ts";
import { manifestDocument } from "./manifest.ts";

export type YamlEditor = Pick<typeof Yaml, "parseDocument" | "isMap" | "isScalar" | "isNode" | "stringify">;

type Path = ReadonlyArray<string>;

const nested = (path: Path, value: unknown): unknown => path.reduceRight((inner, key) => ({ [key]: inner }), value);

/** What the document must read as afterwards. */
function expected(tree: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const map = objectOf(tree);
  return { ...map, [key]: expected(map[key], rest, value) };
}

function splicesFor(yaml: YamlEditor, text: string, map: unknown, path: Path, value: unknown): Array<Splice> {
  const [key, ...rest] = path;
  if (!yaml.isMap(map) || key === undefined) return [];
  const startOf = (node: unknown): number => yaml.isNode(node) ? node.range?.[0] ?? 0 : 0;
  const lineStart = (at: number): number => text.lastIndexOf("\n", at - 1) + 1;
  const lineEnd = (at: number): number => at + text.slice(at).search(/\r?\n|$/);
  /** Where a pair's own text ends. A block's range would take in the comments that follow it. */
  const endOf = (node: unknown): number => {
    if (Predicate.hasProperty(node, "key") && Predicate.hasProperty(node, "value")) {
      return Math.max(endOf(node.key), endOf(node.value));
    }
    if (!yaml.isNode(node)) return 0;
    if ("items" in node && !node.flow) return endOf(node.items.at(-1));
    return text.slice(0, node.range?.[1]).trimEnd().length;
  };
  const insert = (at: number, added: string): Splice => ({ start: at, end: at, text: added });
  const [first] = map.items;
  const indent = " ".repeat(
    /^\uFEFF?(.*)/.exec(text.slice(lineStart(startOf(first?.key)), startOf(first?.key)))?.[1]?.length ?? 0,
  );
  const block = (tree: unknown, margin: string): string =>
    `\n${yaml.stringify(tree, { lineWidth: 0 }).trimEnd().replace(/^/gm, margin)}`;

  const index = map.items.findIndex((pair) => yaml.isScalar(pair.key) && String(pair.key.value) === key);
  const pair = map.items[index];
  if (pair === undefined) {
    if (value === undefined) return [];
    const last = map.items.at(-1);
    if (!map.flow) return [insert(lineEnd(endOf(last)), block(nested(path, value), indent))];
    const entry = JSON.stringify(nested(path, value)).slice(1, -1);
    return [last ? insert(endOf(last), `, ${entry}`) : insert(startOf(map) + 1, entry)];
  }

  const [start, end] = [startOf(pair.key), endOf(pair)];
  const colon = text.indexOf(":", endOf(pair.key)) + 1;
  const inner = pair.value;
  if (rest.length === 0 && value === undefined) {
    if (!map.flow) {
      return [{ start: text.slice(0, lineStart(start)).replace(/\r?\n$/, "").length, end: lineEnd(end), text: "" }];
    }
    const [before, after] = [map.items[index - 1], map.items[index + 1]];
    return [{ start: before ? endOf(before) : start, end: !before && after ? startOf(after.key) : end, text: "" }];
  }
  if (rest.length === 0) {
    const written = map.flow ? JSON.stringify(value) : yaml.stringify(value, { lineWidth: 0 }).trimEnd();
    return [{ start: colon, end: Math.max(end, colon), text: ` ${written}` }];
  }
  if (yaml.isMap(inner) && (inner.items.length > 0 || map.flow)) {
    const splices = splicesFor(yaml, text, inner, rest, value);
    const emptied = value === undefined && rest.length === 1 && splices.length > 0 && inner.items.length === 1;
    return emptied && !inner.flow ? [insert(colon, " {}"), ...splices] : splices;
  }
  if (value === undefined) return [];
  const cleared = { start: colon, end: Math.max(end, colon), text: "" };
  return map.flow
    ? [{ ...cleared, text: ` ${JSON.stringify(nested(rest, value))}` }]
    : [cleared, insert(lineEnd(cleared.end), block(nested(rest, value), `${indent}  `))];
}

/** `undefined` removes the key. Throws `Unreadable` if the result would differ in anything else, as with an anchor. */
export function setInYaml(yaml: YamlEditor, file: string, text: string, path: Path, value: unknown): string {
  const parse = (source: string) => manifestDocument(yaml, source);
  const document = parse(text);
  const result = applySplices(text, splicesFor(yaml, text, document.contents, path, value));
  try {
    const after = parse(result);
    const same = JSON.stringify(after.toJS()) === JSON.stringify(expected(document.toJS(), path, value));
    if (after.errors.length === 0 && same) return result;
  } catch {
    // An alias has lost its anchor.
  }
  throw new Unreadable({
    code: "manifest-not-editable",
    file,
    line: 0,
    reason: `${path.join(".")} cannot be changed without changing something else`,
    hint: `Write ${path[0]} as a plain map, without anchors or aliases, or make this change by hand.`,
  });
}
