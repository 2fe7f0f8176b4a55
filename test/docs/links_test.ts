import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { sourcePath } from "../support/executable.ts";
import { flatten, manual, type Page, pageOf, placeOf } from "./pages.ts";

const MANUAL = manual();

/** As GitHub makes them, but for the numbers that it puts after a repeated one. */
const anchorsOf = ({ nodes }: Page): Array<string> =>
  nodes.filter(({ type }) => type === "heading").map((heading) =>
    flatten(heading).map((node) => "value" in node ? node.value : "").join("")
      .toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-")
  );

const linksOf = (page: Page) =>
  page.nodes.flatMap((node) => {
    if (!("url" in node) || URL.canParse(node.url)) return [];
    const { pathname, hash } = new URL(node.url, `file:///${page.path}`);
    return [{ node, path: decodeURI(pathname.slice(1)), anchor: decodeURI(hash.slice(1)) }];
  });

const brokenLinks = (page: Page): Array<string> =>
  linksOf(page).filter(({ path, anchor }) => {
    if (anchor === "") return !existsSync(sourcePath(path));
    return !MANUAL.some((target) => target.path === path && anchorsOf(target).includes(anchor));
  }).map(({ node }) => `${placeOf(page, node)} ${node.url}`);

/** The paths in code spans that start at one of this repository's own folders. */
const missingPaths = (page: Page, folders: RegExp): Array<string> =>
  page.nodes.flatMap((node) =>
    node.type === "inlineCode" && folders.test(node.value) && /^[\w./-]+$/.test(node.value) &&
      !existsSync(sourcePath(node.value))
      ? [`${placeOf(page, node)} ${node.value}`]
      : []
  );

Deno.test("relative links and their anchors resolve", () => {
  assert.deepEqual(MANUAL.flatMap(brokenLinks), []);
  const wrong = pageOf("docs/a.md", "[a](proof.md#evidence) [b](../LICENSE)\n[c](gone.md)\n![d](proof.md#gone)");
  assert.deepEqual(brokenLinks(wrong), ["docs/a.md:2 gone.md", "docs/a.md:3 proof.md#gone"]);
});

Deno.test("the README leads to every page", () => {
  const linked = MANUAL.filter(({ path }) => path === "README.md").flatMap(linksOf).map(({ path }) => path);
  assert.deepEqual(MANUAL.map(({ path }) => path).filter((path) => !["README.md", ...linked].includes(path)), []);
});

Deno.test("the source files that the docs name exist", () => {
  // The other pages also speak of a user's src/ and test/.
  const forMaintainers = ({ path }: Page): boolean => /^(ARCHITECTURE|CONTRIBUTING|AGENTS)\.md$/.test(path);
  const any = /^(src|test|scripts|bench|bin|docs|schemas|templates|presets|\.ci|\.github)\//;
  const ours = /^(src\/(app|cli|domain|layers|mcp|present|services|web)|scripts|bench)\//;
  assert.deepEqual(MANUAL.flatMap((page) => missingPaths(page, forMaintainers(page) ? any : ours)), []);
  assert.deepEqual(missingPaths(pageOf("a.md", "`src/main.ts` `src/gone.ts`"), any), ["a.md:1 src/gone.ts"]);
});
