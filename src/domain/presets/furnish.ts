// What a preset adds to a task that has just been drafted.
import { asText } from "../objects.ts";
import { Refused } from "../errors.ts";
import type { Desk } from "../lifecycle/edit.ts";
import { metadataOf } from "../markdown/fields.ts";
import { escapeText } from "../markdown/inline.ts";
import { appendBlock, appendRows, formatFields, insertAfter } from "../markdown/splice.ts";
import { formatTable } from "../markdown/tables.ts";
import { joinPath, targetPath } from "../project/paths.ts";
import type { Locale } from "../project/project.ts";
import { filesBelow } from "../project/reader.ts";
import { FILE } from "../tasks/files.ts";
import type { TaskLocation } from "../tasks/location.ts";
import { withOnlyLf } from "../text.ts";
import { contentOf, type Evidence, evidenceFilesOf } from "./evidence.ts";
import { manifestPathOf, type Usable } from "./package.ts";
import { type Entrypoint, RESOURCE_GROUPS, type ResourceGroup } from "./preset.ts";
import { areasFor, pathTokens, scopeOf, shownFolder } from "./reach.ts";
import { covers } from "./scopes.ts";
import { fill, resolveSource, type Values, valuesFor } from "./values.ts";

export interface Furnishing {
  readonly from: Usable;
  readonly inputs: Values;
  readonly task: TaskLocation & { readonly title: string };
  readonly locale: Locale;
  readonly observed: Evidence["observed"];
}

const APPENDED_TO: ReadonlyArray<readonly [keyof Entrypoint["templates"], string]> = [
  ["taskPlanAppend", FILE.plan],
  ["executionStrategyAppend", FILE.strategy],
  ["visualMapAppend", FILE.map],
  ["findingsSeed", FILE.findings],
  ["reviewSeed", FILE.review],
];

const INDEXES = {
  references: { title: "References Index", by: "usedBy", column: "Used By" },
  artifacts: { title: "Artifacts Index", by: "producedBy", column: "Produced By" },
} as const;

/** A file of the package, or its translation: `guide.zh-CN.md` beside `guide.md`. */
const inLocale = ({ files }: Usable, path: string, locale: Locale): Uint8Array =>
  files.get(path.replace(/(\.[^./]+)?$/, `.${locale}$1`)) ?? files.get(path) ?? new Uint8Array();

export const templateOf = (from: Usable, path: string, locale: Locale): string =>
  new TextDecoder().decode(inLocale(from, path, locale));

/** A value in a file that is read for facts can start no heading, row or line of its own. */
const inline = (text: string): string => escapeText(text).replace(/^#/, "\\#");

function addMetadata({ draft }: Desk, { from: { preset }, task, inputs }: Furnishing, values: Values): void {
  const { id, version, task: { kind } } = preset;
  const root = { inputs, values, preset: { id, version }, task: { id: task.shortId, title: task.title, kind } };
  const lines = [
    ["Task Kind", kind === "general" ? "" : kind],
    ["Task Preset", id],
    ["Preset Version", version],
    ["Migration Target Level", values.migrationTargetLevel],
    ["Migration Achieved Level", values.migrationAchievedLevel],
    ["Evidence Bundle", values.evidenceBundle],
    ...Object.values(preset.metadata).map((entry) => [entry.label, resolveSource(entry, root)]),
  ].map((pair) => pair.map((part) => inline(asText(part)))).filter(([, value]) => value !== "");
  draft.edit(joinPath(task.folder, FILE.plan), (outline) => {
    const text = lines.map((pair) => pair.join(": ")).join("\n\n");
    const contract = metadataOf(outline).get("task contract");
    return [contract === undefined ? appendBlock(outline, text) : insertAfter(contract.line, `\n${text}`)];
  });
  const summary = {
    "Preset": id,
    "Preset Version": `${version}`,
    "Evidence Bundle": inline(asText(values.evidenceBundle)),
  };
  draft.edit(
    joinPath(task.folder, FILE.index),
    (outline) => [appendBlock(outline, `## Preset Summary\n\n${formatFields(summary)}`)],
  );
}

function addResources({ draft }: Desk, { from, task, locale }: Furnishing, values: Values, group: ResourceGroup): void {
  const { title, by, column } = INDEXES[group];
  const cell = (template: string): string => escapeText(fill(template, values));
  const rows = Object.values(from.preset.resources[group]).map(({ path, source, template, index }) => {
    const file = joinPath(task.folder, path);
    draft.write(file, source ? inLocale(from, source, locale) : fill(templateOf(from, template, locale), values));
    const [id, listed, summary] = [index.id, escapeText(targetPath(file)), cell(index.summary)];
    return { id, cells: [id, cell(index.type), listed, summary, cell(index[by])], read: [id, listed, summary] };
  });
  if (rows.length === 0) return;
  draft.edit(
    joinPath(task.folder, FILE[group]),
    ({ tables }) => tables.slice(0, 1).map((table) => appendRows(table, rows.map(({ cells }) => cells))),
    () => `# ${title}\n\n${formatTable(["ID", "Type", "Path", "Summary", column], [])}\n`,
  );
  const reads = rows.filter(({ id }) => group === "references" && from.preset.context.requiredReads.includes(id));
  if (reads.length === 0) return;
  const table = formatTable(["Reference", "Path", "Why"], reads.map(({ read }) => read));
  draft.edit(
    joinPath(task.folder, FILE.plan),
    (outline) => [appendBlock(outline, `## Preset Required Reads\n\n${table}`)],
  );
}

/** The names that a preset's templates and scripts are given for a task. */
export const taskValues = (
  { project }: Pick<Desk, "project">,
  { from, inputs, task }: Pick<Furnishing, "from" | "inputs" | "task">,
): Values =>
  valuesFor({
    ...from,
    inputs,
    task: { id: task.shortId, title: task.title, moduleKey: task.module ?? "" },
    paths: pathTokens(project.layout),
  });

export function furnishTask(desk: Desk, furnishing: Furnishing): Refused | undefined {
  const { draft, now, project: { layout } } = desk;
  const { from, inputs, task, locale, observed } = furnishing;
  const { preset } = from;
  const named = taskValues(desk, furnishing);
  const stated = new Date(asText(named.generatedAt));
  const stamp = (Number.isNaN(stated.getTime()) ? now : stated).toISOString().replace(/[:.]/g, "-");
  const bundle = joinPath(task.folder, preset.evidence.bundleDir, stamp);
  const values = { ...named, evidenceBundle: bundle };

  addMetadata(desk, furnishing, values);
  for (const [name, file] of APPENDED_TO) {
    const template = preset.entrypoints.newTask?.templates[name];
    const text = template && withOnlyLf(fill(templateOf(from, template, locale), values, inline)).trim();
    if (text) draft.edit(joinPath(task.folder, file), (outline) => [appendBlock(outline, text)]);
  }
  for (const group of RESOURCE_GROUPS) addResources(desk, furnishing, values, group);

  const evidenceFiles = evidenceFilesOf(preset);
  const written = [
    ...filesBelow(draft, task.folder).map((path) => joinPath(task.folder, path)),
    ...evidenceFiles.map(({ path }) => joinPath(bundle, path)),
  ];
  const shown = shownFolder(layout, task);
  const areas = areasFor(preset.writeScopes.map(({ path }) => path), layout, shown);
  const outside = written.find((path) => !covers(areas, shown + path.slice(task.folder.length)));
  if (outside !== undefined) {
    return new Refused({
      code: "preset-scope-violation",
      message: `Preset ${preset.id} may not write ${outside}`,
      hint: `Add {{paths.planningRoot}}/** to writeScopes in ${manifestPathOf(from)}.`,
    });
  }
  const facts = { taskId: task.shortId, generatedAt: now.toISOString(), scopes: areas.map(scopeOf), written };
  for (const file of evidenceFiles) {
    const content = contentOf(file, { from, inputs, values, observed, ...facts });
    if (content instanceof Refused) return content;
    draft.write(joinPath(bundle, file.path), content);
  }
}
