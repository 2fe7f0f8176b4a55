// The files that a project's capabilities need.
import * as Predicate from "effect/Predicate";
import type { Draft } from "../changes/draft.ts";
import { Refused } from "../errors.ts";
import { render, type TemplateName } from "../templates/render.ts";
import type { Capability } from "./capabilities.ts";
import type { Layout } from "./layout.ts";
import { formatJsonLike, readJsonObject } from "./manifest.ts";
import type { Locale } from "./project.ts";

type Scaffold = readonly [path: string | undefined, template: TemplateName | "folder"];

const scaffoldsOf = (layout: Layout): Partial<Record<Capability, ReadonlyArray<Scaffold>>> => ({
  "core": [
    ["AGENTS.md", "agents"],
    ["CLAUDE.md", "claude"],
    [layout.ledger, "ledger"],
    [layout.closeoutTable, "closeout"],
    [layout.tasksRoot, "folder"],
  ],
  "module-parallel": [[layout.moduleRegistry, "moduleRegistry"], [layout.modulesRoot, "folder"]],
  "long-running-task": [[layout.longRunningTemplate, "longRunningTaskContract"]],
});

/** Creates what is missing, and answers with the files that were there and are left alone. */
export function planScaffold(
  draft: Draft,
  layout: Layout,
  locale: Locale,
  names: ReadonlyArray<Capability>,
): Array<string> {
  const kept: Array<string> = [];
  for (const [path, template] of names.flatMap((name) => scaffoldsOf(layout)[name] ?? [])) {
    if (path === undefined) continue;
    if (template === "folder") {
      if (draft.list(path).length === 0) draft.create(`${path}/.gitkeep`, "");
    } else if (!draft.create(path, render(locale, template, { tasksRoot: layout.tasksRoot }))) kept.push(path);
  }
  return kept;
}

const PACKAGE = "package.json";
const SCRIPTS = { "harness:check": "harness check", "harness:status": "harness status" };

/** Adds our scripts to package.json, where it has none of their names. Throws `Unreadable`. */
export function planNpmScripts(draft: Draft): Refused | undefined {
  if (draft.kind(PACKAGE) === undefined) {
    const hint = "Run npm init first, or leave out --add-npm-scripts.";
    return new Refused({ code: "no-package-json", message: `There is no ${PACKAGE} to add scripts to`, hint });
  }
  draft.share(PACKAGE, (text) => {
    if (text === undefined) return undefined;
    const manifest = readJsonObject(PACKAGE, text);
    const scripts = Predicate.isObject(manifest.scripts) ? manifest.scripts : {};
    const added = Object.entries(SCRIPTS).filter(([name]) => !(name in scripts));
    return added.length === 0
      ? text
      : formatJsonLike(text, { ...manifest, scripts: { ...scripts, ...Object.fromEntries(added) } });
  });
}
