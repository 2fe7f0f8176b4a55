// Reads a YAML or JSON file against a schema, and tells all that is wrong with it at once, each by key and line.
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import * as SchemaIssue from "effect/SchemaIssue";
import type { Pair, YAMLMap } from "yaml";
import { readYamlValue } from "../yaml.ts";
import type { Fault, PlacedFault } from "./fault.ts";

/** The value without the keys that were left empty, as `tests:` on a line of its own is. */
function withoutEmpty(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutEmpty);
  if (typeof value !== "object" || value === null) return value;
  const filled = Object.entries(value).filter(([, item]) => item !== null);
  return Object.fromEntries(filled.map(([key, item]) => [key, withoutEmpty(item)]));
}

/** A model often hands in its answer inside a Markdown fence. The lines keep their numbers. */
export const unfenced = (text: string): string => {
  const opening = /^(\s*)```\w*[ \t]*(?=[\r\n])/;
  const body = text.trimEnd();
  return opening.test(body) && body.endsWith("\n```") ? body.slice(0, -3).replace(opening, "$1") : text;
};

const keyOf = (path: Fault["path"]): string =>
  path.map((part, index) => typeof part === "number" ? `[${part}]` : `${index > 0 ? "." : ""}${part}`).join("");

/** Finds the faults' lines. The quick parser keeps no positions, so the slow one is loaded, and only for this. */
export async function placeFaults(text: string, faults: ReadonlyArray<Fault>): Promise<Array<PlacedFault>> {
  if (faults.length === 0) return [];
  const { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } = await import("yaml");
  const lineCounter = new LineCounter();
  const { contents } = parseDocument(text, { lineCounter, uniqueKeys: false });
  const indexes = new Map<YAMLMap, ReadonlyMap<string | undefined, Pair>>();
  const pairsOf = (map: YAMLMap) =>
    indexes.getOrInsertComputed(
      map,
      () => new Map(map.items.map((pair) => [isScalar(pair.key) ? String(pair.key.value) : undefined, pair])),
    );
  return faults.map(({ path, ...fault }) => {
    let node: unknown = contents;
    let offset = 0;
    for (const part of path) {
      const pair = isMap(node) ? pairsOf(node).get(String(part)) : undefined;
      const item: unknown = isSeq(node) && typeof part === "number" ? node.items[part] : undefined;
      const at: unknown = pair?.key ?? item;
      if (!isNode(at)) break;
      offset = at.range?.[0] ?? offset;
      node = pair?.value ?? item;
    }
    return {
      ...fault,
      line: lineCounter.linePos(offset).line,
      message: `${path.length > 0 ? `${keyOf(path)}: ` : ""}${fault.message}`,
    };
  });
}

const MOST_FAULTS = 100;

const WORDING: Readonly<Record<string, string>> = {
  "Missing key": "is missing",
  "Expected no excess property": "is not a known key",
};

/** The document, or else its first faults, all with `code`. */
export async function readDocument<A>(
  text: string,
  schema: Schema.Decoder<A>,
  code: string,
): Promise<Result.Result<A, Array<PlacedFault>>> {
  const read = readYamlValue(text);
  if (Result.isFailure(read)) return Result.fail([{ code, ...read.failure }]);
  const value = withoutEmpty(read.success);
  const decoded = Schema.decodeUnknownResult(schema, { errors: "all", onExcessProperty: "error" })(value ?? {});
  if (Result.isSuccess(decoded)) return Result.succeed(decoded.success);
  const { issues } = SchemaIssue.makeFormatterStandardSchemaV1()(decoded.failure.issue);
  const faults = issues.slice(0, MOST_FAULTS).map(({ path = [], message }) => ({
    code,
    path: path.map((part) => typeof part === "number" ? part : String(part)),
    message: WORDING[message] ?? message.replace(/^Expected/, "must be"),
  }));
  return Result.fail(await placeFaults(text, faults));
}
