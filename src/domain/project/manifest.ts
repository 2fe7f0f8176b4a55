// What declares a project: v1's JSON registry, and what it shares with v2's harness.yaml.
import * as Predicate from "effect/Predicate";
import type * as Yaml from "yaml";
import { Unreadable } from "../errors.ts";
import { token } from "../markdown/inline.ts";
import { asText, objectOf } from "../objects.ts";
import { withoutBom } from "../text.ts";
import { type Capability, capabilityOf } from "./capabilities.ts";
import { type Layout, layoutV1, V1_MANIFEST } from "./layout.ts";
import { isBounded, OVER_LEVELS } from "./limits.ts";
import type { Declaration, Locale } from "./project.ts";

export const localeOf = (value: unknown): Locale => /^zh/i.test(asText(value)) ? "zh-CN" : "en-US";

export function capabilityEntry(entry: unknown, defaultState: string): Declaration["capabilities"][number] {
  const { name = entry, state = defaultState } = objectOf(entry);
  const written = typeof name === "string" ? name : JSON.stringify(name);
  return { name: capabilityOf(token(written)) ?? written, state: token(asText(state)) };
}

export const undeclared: Declaration = {
  layout: layoutV1,
  mode: "legacy-compat",
  locale: "en-US",
  capabilities: [{ name: "core", state: "configured" }],
  modules: [],
};

const badJson = (file: string, line: number, reason: string): Unreadable =>
  new Unreadable({ file, line, reason, hint: "Correct the JSON, or restore the file from Git." });

/** Throws `Unreadable`. */
export function readJson(file: string, text: string): unknown {
  const refuse = (line: number, reason: string): Unreadable => badJson(file, line, reason);
  let value: unknown;
  try {
    value = JSON.parse(withoutBom(text));
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    throw refuse(Number(/\(line (\d+)/.exec(reason)?.[1] ?? 0), `This is not JSON: ${reason.replace(/\s+/g, " ")}`);
  }
  if (!isBounded(value)) throw refuse(0, OVER_LEVELS);
  return value;
}

/** Parses a JSON file that must hold an object. Throws `Unreadable`. */
export function readJsonObject(file: string, text: string): Readonly<Record<string, unknown>> {
  const value = readJson(file, text);
  if (!Predicate.isObject(value)) throw badJson(file, 1, "This is not a JSON object");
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

/**
 * A manifest that has been read already, with its offsets. Blanking the globs, unlike quoting them, keeps those. The
 * search for repeated keys is left out, since it takes quadratic time.
 */
export const manifestDocument = (yaml: Pick<typeof Yaml, "parseDocument">, text: string): Yaml.Document =>
  yaml.parseDocument(text.replace(/^([ \t]*(?:-|[\w-]+:) )[*@]/gm, "$1x"), { uniqueKeys: false });

export const blockList = (names: ReadonlyArray<string>): string => names.map((name) => `\n  - ${name}`).join("");

export function newManifest(layout: Layout, locale: Locale, names: ReadonlyArray<Capability>): string {
  return layout.name === "v1"
    ? formatJsonLike("", { version: 1, locale, capabilities: names.map((name) => ({ name, state: "scaffolded" })) })
    : `version: 2\nlocale: ${locale}\ncapabilities:${
      blockList(names)
    }\nstructure:\n  harnessRoot: ${layout.harnessRoot}\n`;
}

export const absentFrom = ({ capabilities }: Declaration, wanted: ReadonlyArray<Capability>): Array<Capability> =>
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
