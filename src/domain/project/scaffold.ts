// The files that a project's capabilities need.
import { keepingBlock } from "../agents/block.ts";
import type { Draft } from "../changes/draft.ts";
import { Refused } from "../errors.ts";
import { registryTemplate } from "../modules/registry.ts";
import { objectOf } from "../objects.ts";
import { render, type TemplateName } from "../templates/render.ts";
import { standardOf } from "../templates/standards.ts";
import type { Capability } from "./capabilities.ts";
import { type Layout, modulesFileOf } from "./layout.ts";
import { formatJsonLike, readJsonObject } from "./manifest.ts";
import { parentOf } from "./paths.ts";
import type { Locale } from "./project.ts";
import { isRefreshable, type Projection, recordProjections } from "./projections.ts";

const AGENTS = "AGENTS.md";

/** A folder that Git must keep though it is empty. */
const foldersOf = (layout: Layout): Partial<Record<Capability, string>> => ({
  "core": layout.tasksRoot,
  "module-parallel": layout.modulesRoot,
});

const standardFile = ({ standardsRoot }: Layout, name: Capability): string => `${standardsRoot}/${name}-standard.md`;

/** The files of some capabilities, as the templates give them today. AGENTS.md links the standards among them. */
export function projectionsOf(layout: Layout, locale: Locale, names: ReadonlyArray<Capability>): Array<Projection> {
  const { tasksRoot, modulesRoot } = layout;
  const values = { tasksRoot, modulesRoot, moduleHome: modulesFileOf(layout) };
  const file = (path: string | undefined, template: TemplateName, rest = ""): Array<Projection> =>
    path === undefined ? [] : [{ path, source: template, text: render(locale, template, values) + rest, table: false }];
  const table = (path: string | undefined, template: TemplateName): Array<Projection> =>
    file(path, template).map((projection) => ({ ...projection, table: true }));

  const standards = names.flatMap((name) => {
    const text = standardOf(locale, name, values);
    return text === undefined ? [] : [{ path: standardFile(layout, name), source: name, text, table: false }];
  });
  const links = standards.map(({ path, text }) => `- [${/^# (.*)/.exec(text)?.[1]}](${encodeURI(path)})`).join("\n");
  const files: Partial<Record<Capability, ReadonlyArray<Projection>>> = {
    "core": [
      ...file(AGENTS, "agents", links && `\n${render(locale, "standards", { links })}`),
      ...file("CLAUDE.md", "claude"),
      ...table(layout.ledger, "ledger"),
      ...table(layout.closeoutTable, "closeout"),
    ],
    "module-parallel": table(layout.moduleRegistry, registryTemplate(layout)),
    "long-running-task": file(layout.longRunningTemplate, "longRunningTaskContract"),
  };
  return [...names.flatMap((name) => files[name] ?? []), ...standards];
}

/**
 * Creates what is missing of `names`, and answers with the files that were there and are left alone. An AGENTS.md that
 * nobody has edited learns of the new standards. `declared` are all the project's capabilities.
 */
export function planScaffold(
  draft: Draft,
  layout: Layout,
  locale: Locale,
  names: ReadonlyArray<Capability>,
  declared: ReadonlyArray<Capability> = names,
): Array<string> {
  for (const folder of names.flatMap((name) => foldersOf(layout)[name] ?? [])) {
    const filled = draft.list(folder).length > 0 || (folder === parentOf(layout.moduleRegistry));
    if (!filled) draft.create(`${folder}/.gitkeep`, "");
  }
  const wanted = projectionsOf(layout, locale, names);
  const written = wanted.filter(({ path, text }) => draft.create(path, text));
  const linkable = declared.filter((name) => name === "core" || draft.kind(standardFile(layout, name)) !== undefined);
  const agents = projectionsOf(layout, locale, linkable).find(({ path }) => path === AGENTS);
  if (agents && written.some(({ path }) => path !== AGENTS) && isRefreshable(draft, layout, agents)) {
    draft.write(AGENTS, keepingBlock(draft.text(AGENTS), agents.text));
    written.push(agents);
  }
  recordProjections(draft, layout, written);
  return wanted.map(({ path }) => path).filter((path) => !written.some((one) => one.path === path));
}

const PACKAGE = "package.json";
const SCRIPTS = {
  "harness:check": "harness check",
  "harness:dev": "harness dev",
  "harness:dashboard": "harness dashboard --out-dir tmp/harness-dashboard",
};

/** Adds our scripts to package.json, where it has none of their names. Throws `Unreadable`. */
export function planNpmScripts(draft: Draft): Refused | undefined {
  if (draft.kind(PACKAGE) === undefined) {
    const hint = "Run npm init first, or leave out --add-npm-scripts.";
    return new Refused({ code: "no-package-json", message: `There is no ${PACKAGE} to add scripts to`, hint });
  }
  draft.share(PACKAGE, (text) => {
    if (text === undefined) return undefined;
    const manifest = readJsonObject(PACKAGE, text);
    const scripts = objectOf(manifest.scripts);
    const added = Object.entries(SCRIPTS).filter(([name]) => !(name in scripts));
    return added.length === 0
      ? text
      : formatJsonLike(text, { ...manifest, scripts: { ...scripts, ...Object.fromEntries(added) } });
  });
}
