// Imports point inward: cli, web, mcp → app → services → domain. Only entry points reach the layers.
import assert from "node:assert/strict";
import { sourcePath } from "./support/executable.ts";

const MAY_IMPORT: Readonly<Record<string, ReadonlyArray<string>>> = {
  domain: [],
  services: ["domain"],
  app: ["domain", "services"],
  layers: ["domain", "services"],
  present: ["domain", "app"],
  cli: ["domain", "services", "app", "present", "web", "mcp"],
  web: ["domain", "services", "app"],
  mcp: ["domain", "services", "app", "present"],
};

const sourcesIn = (folder: string): Array<string> =>
  [...Deno.readDirSync(sourcePath(`src/${folder}`))].flatMap(({ name, isDirectory }) =>
    isDirectory ? sourcesIn(`${folder}${name}/`) : /\.tsx?$/.test(name) ? [folder + name] : []
  );

const SOURCES = sourcesIn("").map((file) => ({
  file,
  code: Deno.readTextFileSync(sourcePath(`src/${file}`)).replace(/^\s*(?:\/\/|\/?\*).*/gm, ""),
}));

/** Every import, static or not. One of our own files is given by its path from src/. */
const IMPORTS = SOURCES.flatMap(({ file, code }) =>
  [...code.matchAll(/(?:\bfrom |\bimport\(|^import )"([^"]+)"/gm)].map(([, name = ""]) => ({
    file,
    target: name.startsWith(".") ? new URL(name, `file:///src/${file}`).pathname.replace(/^\/src\//, "") : name,
    own: name.startsWith("."),
  }))
);

/** `undefined` for an entry point, which lies directly in src/, and for what lies outside it. */
const ringOf = (path: string): string | undefined => /^(\w+)\//.exec(path)?.[1];

Deno.test("imports point inward", () => {
  assert(IMPORTS.length > SOURCES.length, "The imports were not found");
  assert.deepEqual(SOURCES.filter(({ file }) => !MAY_IMPORT[ringOf(file) ?? "domain"]).map(({ file }) => file), []);
  const outward = IMPORTS.filter(({ file, target, own }) => {
    const [from, to] = [ringOf(file), ringOf(target)];
    if (!own || from === undefined || to === undefined || from === to) return false;
    const wiring = file === "cli/in_project.ts" || (from === "cli" && target === "layers/stdio.ts");
    return !MAY_IMPORT[from]?.includes(to) && !(to === "layers" && wiring);
  });
  assert.deepEqual(outward.map(({ file, target }) => `${file} imports ${target}`), []);
});

Deno.test("the domain does no I/O", () => {
  const inDomain = ({ file }: { file: string }): boolean => ringOf(file) === "domain";
  assert.deepEqual(SOURCES.filter(inDomain).filter(({ code }) => /\bDeno\.\w/.test(code)).map(({ file }) => file), []);
  assert.deepEqual(IMPORTS.filter(inDomain).filter(({ target }) => target.startsWith("node:")), []);
});

Deno.test("no MCP tool can reach what only a person may do", () => {
  const reached = new Set(SOURCES.map(({ file }) => file).filter((file) => ringOf(file) === "mcp"));
  assert(reached.size > 0);
  for (const from of reached) {
    for (const { file, target, own } of IMPORTS) if (own && file === from) reached.add(target);
  }
  assert(reached.has("app/tasks/lifecycle.ts"));
  for (const file of ["app/tasks/confirm.ts", "app/contracts/authorize.ts"]) {
    assert(SOURCES.some((source) => source.file === file) && !reached.has(file), file);
  }
});
