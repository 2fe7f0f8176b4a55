// Reads and extends harness.yaml. It brings a YAML parser with it, so ordinary paths load it only when they must.
import * as Predicate from "effect/Predicate";
import * as Result from "effect/Result";
import type * as Yaml from "yaml";
import { Unreadable } from "../errors.ts";
import { applySplices } from "../markdown/splice.ts";
import { objectOf } from "../objects.ts";
import { lineAt } from "../text.ts";
import { readYamlValue } from "../yaml.ts";
import type { Capability } from "./capabilities.ts";
import { layoutV2, type Structure, STRUCTURE_KEYS, V2_MANIFEST } from "./layout.ts";
import { refuseBareCarriageReturn } from "./line_ends.ts";
import { absentFrom, blockList, capabilityEntry, localeOf, manifestDocument } from "./manifest.ts";
import { confine, isGitsOwn } from "./paths.ts";
import type { Declaration } from "./project.ts";

type YamlLibrary = Pick<typeof Yaml, "parseDocument" | "isSeq" | "isScalar" | "isNode">;

/** Other writers of this file leave globs such as `**` unquoted, which YAML would take for aliases. */
const quoteGlobs = (text: string): string =>
  text.replace(
    /^([ \t]*(?:-|[\w-]+:) )([*@][^\s'#]*)(?=[ \t]*\r?$)/gm,
    (_, key: string, glob: string) => `${key}'${glob}'`,
  );

/** Throws `Unreadable`. */
export function readManifest(file: string, text: string): Declaration {
  const refuse = (line: number, reason: string, hint: string): Unreadable =>
    new Unreadable({ file, line, reason, hint });
  const lineOfKey = (key: string): number => lineAt(text, text.search(new RegExp(`\\b${key}:`)));
  refuseBareCarriageReturn(file, text);
  const read = readYamlValue(quoteGlobs(text));
  if (Result.isFailure(read)) {
    throw refuse(read.failure.line, read.failure.message, "Correct it, or restore it from Git.");
  }
  const manifest = objectOf(read.success);

  const written: Readonly<Record<string, unknown>> = {
    harnessRoot: manifest.harnessRoot,
    ...objectOf(manifest.structure),
  };
  const structure: Structure = {};
  for (const key of STRUCTURE_KEYS) {
    if (Predicate.isNullish(written[key])) continue;
    const path = typeof written[key] === "string" ? confine(written[key]) : undefined;
    if (path === undefined || isGitsOwn(path)) {
      throw refuse(lineOfKey(key), `${key} is not a folder inside the project`, "Give a relative path without `..`.");
    }
    structure[key] = path;
  }
  const capabilities = manifest.capabilities ?? ["core"];
  if (!Array.isArray(capabilities)) {
    throw refuse(lineOfKey("capabilities"), "capabilities is not a list", "Write it as `capabilities: [core]`.");
  }
  return {
    layout: layoutV2(structure),
    mode: "v2-manifest",
    locale: localeOf(manifest.locale),
    capabilities: capabilities.map((entry) => capabilityEntry(entry, "configured")),
    modules: Object.entries(objectOf(objectOf(manifest.modules).items)).map(([key, item]) => ({
      key,
      ...objectOf(item),
    })),
  };
}

/** Declares those of `wanted` that are not declared yet, in its list's own style. Comments and all other keys stay as they are. */
export function addToManifest(text: string, wanted: ReadonlyArray<Capability>, yaml: YamlLibrary): string {
  const names = absentFrom(readManifest(V2_MANIFEST, text), wanted);
  if (names.length === 0) return text;
  const insert = (at: number, added: string): string => applySplices(text, [{ start: at, end: at, text: added }]);
  const list = manifestDocument(yaml, text).get("capabilities", true);
  if (!yaml.isSeq(list) || !list.range) {
    const key = /^capabilities:.*/m.exec(text);
    const all = blockList(["core", ...names]);
    if (key === null) return insert(text.trimEnd().length, `\ncapabilities:${all}`);
    const line = key[0].replace(/^(capabilities:)\s+(?:null|~)/i, "$1");
    return applySplices(text, [{ start: key.index, end: key.index + key[0].length, text: line + all }]);
  }
  const last = list.items.at(-1);
  const end = yaml.isScalar(last) || (list.flow && yaml.isNode(last)) ? last.range?.[1] : undefined;
  if (list.flow) return insert(end ?? list.range[0] + 1, `${end === undefined ? "" : ", "}${names.join(", ")}`);
  const indent = " ".repeat(list.range[0] - text.lastIndexOf("\n", list.range[0]) - 1);
  const from = end ?? text.slice(0, list.range[1]).trimEnd().length;
  return insert(from + text.slice(from).search(/\r?\n|$/), names.map((name) => `\n${indent}- ${name}`).join(""));
}
