// The read-only dashboard, as one file or as a folder. Both open from file:// and use no network.
import * as Effect from "effect/Effect";
import { type Extras, openSnapshot, type Part, type Snapshot } from "../../app/dashboard/snapshot.ts";
import { documentRecord, isExported, tableRecords } from "../../domain/dashboard/exports.ts";
import { isMarkdown } from "../../domain/dashboard/media.ts";
import { isWithin } from "../../domain/project/paths.ts";
import type { Locale } from "../../domain/project/project.ts";
import type { Task } from "../../domain/tasks/task.ts";
import { Workspace } from "../../services/workspace.ts";
import { ASSETS } from "../assets.ts";
import { type Boot, DIFFS_PART, PART_SIZE, PROJECT_PART } from "../protocol.ts";
import { PAGE_END, pageStart, policyFor, scriptTag, STYLESHEET } from "../shell.ts";
import { dataFiles } from "./data_files.ts";
import { destinationOf, MARKER, onDisk, replacing } from "./destination.ts";
import { localPathRemover } from "./local_paths.ts";
import { append, listFile } from "./output.ts";

export interface SnapshotOptions extends Partial<Extras> {
  readonly locale?: Locale | undefined;
  readonly localPaths?: boolean;
}

const README = `# Dashboard

A read-only snapshot of a project's tasks. Open index.html in a browser; other programs can read data/.
\`harness dashboard --out-dir\` replaces this folder whole, so keep nothing of your own in it.
`;

const begin = Effect.fnUntraced(function* (options: SnapshotOptions) {
  const snapshot = yield* openSnapshot({ transcripts: false, diffs: false, localTasks: false, ...options });
  const { project } = snapshot.inspection;
  const own = [project.root, project.localFolder, Deno.env.get("HOME") ?? "", Deno.env.get("TMPDIR") ?? ""];
  const clean = options.localPaths ? String : localPathRemover(own);
  const overview = { ...snapshot.overview, locale: options.locale ?? project.locale };
  const boot: Boot = { overview, presets: snapshot.presets };
  return { snapshot, boot, json: (value: unknown): string => clean(JSON.stringify(value)) };
});

const eachPart = Effect.fnUntraced(function* (
  { inspection: { tasks }, documents, partOf }: Snapshot,
  typed: string,
  write: (name: string, part: Part, tasks: ReadonlyArray<Task>) => void,
) {
  yield* onDisk(typed, () => write(PROJECT_PART, { tasks: {}, changes: {}, files: documents, transcripts: {} }, []));
  for (let first = 0; first < tasks.length; first += PART_SIZE) {
    const some = tasks.slice(first, first + PART_SIZE);
    const part = yield* partOf(some);
    yield* onDisk(typed, () => write(String(first / PART_SIZE), part, some));
  }
});

/** Data that the browser does not run. */
const inert = (id: string, json: string): string =>
  `<script type="application/json" id="${id}">${json.replaceAll("<", "\\u003c")}</script>\n`;

/** Runs the page's code, which is kept as data so that no text in it can end its element. */
const STARTER = 'document.head.append(Object.assign(document.createElement("script"),' +
  '{text:JSON.parse(document.getElementById("app.js").text)}))';

const hashSource = async (script: string): Promise<string> =>
  `'sha256-${new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(script))).toBase64()}'`;

export const writeFile = Effect.fn("writeFile")(function* (typed: string, options: SnapshotOptions) {
  const fill = Effect.fnUntraced(function* (draft: string) {
    const { snapshot, boot, json } = yield* begin(options);
    const scripts = [STARTER, ASSETS["app.js"], ASSETS["markdown.js"], ASSETS["mermaid.js"]];
    const policy = policyFor((yield* Effect.promise(() => Promise.all(scripts.map(hashSource)))).join(" "));
    yield* onDisk(typed, () => append(draft, pageStart(`<style>${ASSETS["app.css"]}</style>`, policy)));
    let draws = false;
    yield* eachPart(snapshot, typed, (name, part) => {
      const text = json(part);
      draws ||= text.includes("mermaid");
      append(draft, inert(`part-${name}.js`, text));
    });
    yield* onDisk(typed, () => append(draft, inert(`part-${DIFFS_PART}.js`, json(snapshot.diffs))));
    const code = (["app.js", "markdown.js", "mermaid.js"] as const).filter((name) => draws || name !== "mermaid.js")
      .map((name) => inert(name, JSON.stringify(ASSETS[name]))).join("");
    yield* onDisk(
      typed,
      () => append(draft, `${inert("boot", json(boot))}${code}<script>${STARTER}</script>\n${PAGE_END}`),
    );
  });
  return yield* replacing(typed, "file", (yield* Workspace).project, fill);
});

/** Fails as `writeFolder` would, for a caller that must know before it changes anything. */
export const checkFolder = (typed: string) =>
  Effect.flatMap(Workspace, ({ project }) => destinationOf(typed, "folder", project));

export const writeFolder = Effect.fn("writeFolder")(function* (typed: string, options: SnapshotOptions) {
  const { project } = yield* Workspace;
  const fill = Effect.fnUntraced(function* (draft: string) {
    const { snapshot, boot, json } = yield* begin(options);
    const put = (name: string, ...texts: ReadonlyArray<string>): void => append(`${draft}/${name}`, texts);
    const putPart = (name: string, pieces: ReadonlyArray<string>): void =>
      append(`${draft}/assets/part-${name}.js`, `(window.harnessParts ??= {})["${name}"] = `, pieces, ";\n");
    const list = (name: string, empty: object = { [name]: [] }) => listFile(`${draft}/data/${name}.json`, json(empty));
    const [documents, tables] = yield* onDisk(typed, () => {
      for (const folder of ["assets", "data"]) Deno.mkdirSync(`${draft}/${folder}`, { recursive: true });
      put(MARKER, "");
      put("README.md", README);
      // Inside the project it would count as a change to the product, and make every run stale.
      if (isWithin(draft, project.root)) put(".gitignore", "*\n");
      const scripts = scriptTag("dashboard-data.js") + scriptTag("app.js");
      put("index.html", pageStart(STYLESHEET, policyFor("'self'")) + scripts + PAGE_END);
      for (const [name, text] of Object.entries(ASSETS)) put(`assets/${name}`, text);
      const { status: { tasks, ...whole }, ...data } = dataFiles(snapshot);
      const records = list("status", { ...whole, tasks: [] });
      while (tasks.length > 0) records.add(tasks.splice(0, PART_SIZE).map(json));
      records.end();
      for (const [name, value] of Object.entries(data)) put(`data/${name}.json`, json(value), "\n");
      const { schemaVersion, project: named, checkState } = whole;
      const status = { schemaVersion, project: named, checkState };
      const bundle = { schemaVersion: "dashboard-bundle/v1", status, adoption: data.adoption, ...boot };
      put("assets/dashboard-data.js", "window.__HARNESS_DASHBOARD__ = ", json(bundle), ";\n");
      return [list("documents"), list("tables")] as const;
    });
    let count = 0;
    yield* eachPart(snapshot, typed, (name, { files, ...rest }, tasks) => {
      // The documents are most of the work, and each is made JSON once for both of its places.
      const texts = Object.entries(files).map(([path, text]) => ({ path, text, quoted: json(text) }));
      const entries = texts.flatMap(({ path, quoted }, at) => [`${at === 0 ? "" : ","}${json(path)}:`, quoted]);
      putPart(name, [json(rest).slice(0, -1), ',"files":{', ...entries, "}}"]);
      const exported = texts.flatMap((one) => {
        const task = tasks.findLast(({ folder }) => isWithin(one.path, folder));
        return isMarkdown(one.path) && (task === undefined || isExported(one.path, task)) ? [{ ...one, task }] : [];
      });
      documents.add(exported.map(({ path, text, quoted, task }) => [
        json(documentRecord(count++, path, text, task)).slice(0, -1),
        ',"content":',
        quoted,
        "}",
      ]));
      tables.add(exported.flatMap(({ path, text }) => tableRecords(path, text)).map(json));
    });
    yield* onDisk(typed, () => {
      putPart(DIFFS_PART, [json(snapshot.diffs)]);
      for (const { end } of [documents, tables]) end();
    });
  });
  return yield* replacing(typed, "folder", project, fill);
});
