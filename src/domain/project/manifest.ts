// The two files that declare a project: v1's JSON registry and v2's harness.yaml.
import * as Predicate from "effect/Predicate";
import type * as Yaml from "yaml";
import { Unreadable } from "../errors.ts";
import { token } from "../markdown/inline.ts";
import { applySplices } from "../markdown/splice.ts";
import { objectOf } from "../objects.ts";
import { withoutBom } from "../text.ts";
import { type Capability, capabilityOf } from "./capabilities.ts";
import { type Layout, layoutV1, layoutV2, type Structure, STRUCTURE_KEYS, V1_MANIFEST, V2_MANIFEST } from "./layout.ts";
import { refuseBareCarriageReturn } from "./line_ends.ts";
import { confine, isGitsOwn } from "./paths.ts";
import type { Declaration, Locale } from "./project.ts";

export type YamlLibrary = Pick<typeof Yaml, "parseDocument" | "isSeq" | "isScalar" | "isNode">;

const localeOf = (value: unknown): Locale => /^zh/i.test(String(value)) ? "zh-CN" : "en-US";
const lineAt = (text: string, offset: number): number => text.slice(0, offset).split("\n").length;

function capabilityEntry(entry: unknown, defaultState: string): Declaration["capabilities"][number] {
  const { name = entry, state = defaultState } = objectOf(entry);
  const written = typeof name === "string" ? name : JSON.stringify(name);
  return { name: capabilityOf(token(written)) ?? written, state: token(String(state)) };
}

export const undeclared: Declaration = {
  layout: layoutV1,
  mode: "legacy-compat",
  locale: "en-US",
  capabilities: [{ name: "core", state: "configured" }],
  modules: [],
};

/** Parses a JSON file that must hold an object. Throws `Unreadable`. */
export function readJsonObject(file: string, text: string): Readonly<Record<string, unknown>> {
  const refuse = (line: number, reason: string): Unreadable =>
    new Unreadable({ file, line, reason, hint: "Correct the JSON, or restore the file from Git." });
  let value: unknown;
  try {
    value = JSON.parse(withoutBom(text));
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    throw refuse(Number(/\(line (\d+)/.exec(reason)?.[1] ?? 0), `This is not JSON: ${reason.replace(/\s+/g, " ")}`);
  }
  if (!Predicate.isObject(value)) throw refuse(1, "This is not a JSON object");
  return value;
}

/** JSON in the indentation and line ends of the text that it replaces. */
export function formatJsonLike(original: string, value: unknown): string {
  const text = `${JSON.stringify(value, null, /^[ \t]+/m.exec(original)?.[0] ?? 2)}\n`;
  return original.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text;
}

/** Throws `Unreadable`. */
export function readRegistry(text: string): Declaration {
  const { locale, capabilities = ["core"] } = readJsonObject(V1_MANIFEST, text);
  if (!Array.isArray(capabilities)) {
    const hint = 'Write it as "capabilities": ["core"].';
    throw new Unreadable({ file: V1_MANIFEST, line: 0, reason: "capabilities is not a list", hint });
  }
  return {
    ...undeclared,
    mode: "declared-capability",
    locale: localeOf(locale),
    capabilities: capabilities.map((entry) => capabilityEntry(entry, "scaffolded")),
  };
}

/** Other writers of this file leave globs such as `**` unquoted, which YAML would take for aliases. */
const quoteGlobs = (text: string): string =>
  text.replace(
    /^([ \t]*(?:-|[\w-]+:) )([*@][^\s'#]*)(?=[ \t]*\r?$)/gm,
    (_, key: string, glob: string) => `${key}'${glob}'`,
  );

/** Blanking the globs, unlike quoting them, keeps every offset. */
export const blankGlobs = (text: string): string => text.replace(/^([ \t]*(?:-|[\w-]+:) )[*@]/gm, "$1x");

/** Throws `Unreadable`. */
export function readManifest(file: string, text: string, yaml: YamlLibrary): Declaration {
  const refuse = (line: number, reason: string, hint: string): Unreadable =>
    new Unreadable({ file, line, reason, hint });
  const lineOfKey = (key: string): number => lineAt(text, text.search(new RegExp(`\\b${key}:`)));
  refuseBareCarriageReturn(file, text);
  const source = quoteGlobs(text);
  const document = yaml.parseDocument(source, { prettyErrors: false });
  const [error] = document.errors;
  if (error !== undefined) {
    throw refuse(
      lineAt(source, error.pos[0]),
      `This is not YAML: ${error.message}`,
      "Correct it, or restore it from Git.",
    );
  }
  let manifest: Readonly<Record<string, unknown>>;
  try {
    manifest = objectOf(document.toJS());
  } catch (error) {
    throw refuse(
      0,
      `This is not YAML: ${error instanceof Error ? error.message : error}`,
      "Quote values that start with *.",
    );
  }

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

const blockList = (names: ReadonlyArray<string>): string => names.map((name) => `\n  - ${name}`).join("");

export function newManifest(layout: Layout, locale: Locale, names: ReadonlyArray<Capability>): string {
  return layout.name === "v1"
    ? formatJsonLike("", { version: 1, locale, capabilities: names.map((name) => ({ name, state: "scaffolded" })) })
    : `version: 2\nlocale: ${locale}\ncapabilities:${
      blockList(names)
    }\nstructure:\n  harnessRoot: ${layout.harnessRoot}\n`;
}

const absentFrom = ({ capabilities }: Declaration, wanted: ReadonlyArray<Capability>): Array<Capability> =>
  wanted.filter((name) => !capabilities.some((declared) => declared.name === name));

/** Declares those of `wanted` that are not declared yet. */
export function addToRegistry(text: string, wanted: ReadonlyArray<Capability>): string {
  const names = absentFrom(readRegistry(text), wanted);
  if (names.length === 0) return text;
  const registry = readJsonObject(V1_MANIFEST, text);
  const declared: ReadonlyArray<unknown> = Array.isArray(registry.capabilities) ? registry.capabilities : ["core"];
  const capabilities = [...declared, ...names.map((name) => ({ name, state: "scaffolded" }))];
  return formatJsonLike(text, { ...registry, capabilities });
}

/** The same for a manifest, in its list's own style. Comments and all other keys stay as they are. */
export function addToManifest(text: string, wanted: ReadonlyArray<Capability>, yaml: YamlLibrary): string {
  const names = absentFrom(readManifest(V2_MANIFEST, text, yaml), wanted);
  if (names.length === 0) return text;
  const insert = (at: number, added: string): string => applySplices(text, [{ start: at, end: at, text: added }]);
  const list = yaml.parseDocument(blankGlobs(text)).get("capabilities", true);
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
