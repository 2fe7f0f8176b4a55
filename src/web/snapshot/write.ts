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
import { type Boot, PART_SIZE, PROJECT_PART } from "../protocol.ts";
import { PAGE_END, pageStart, policyFor, scriptTag, STYLESHEET } from "../shell.ts";
import { dataFiles } from "./data_files.ts";
import { destinationOf, MARKER, onDisk, replacing } from "./destination.ts";
import { localPathRemover } from "./local_paths.ts";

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

const append = (path: string, text: string): void => Deno.writeTextFileSync(path, text, { append: true });

const eachPart = Effect.fnUntraced(function* (
  { inspection: { tasks }, documents, partOf }: Snapshot,
  typed: string,
  write: (name: string, part: Part, tasks: ReadonlyArray<Task>) => void,
) {
  yield* onDisk(typed, () => write(PROJECT_PART, { tasks: {}, files: documents, transcripts: {} }, []));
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
    const code = (["app.js", "markdown.js", "mermaid.js"] as const).filter((name) => draws || name !== "mermaid.js")
      .map((name) => inert(name, JSON.stringify(ASSETS[name]))).join("");
    yield* onDisk(
      typed,
      () => append(draft, `${inert("boot", json(boot))}${code}<script>${STARTER}</script>\n${PAGE_END}`),
    );
  });
  return yield* replacing(typed, "file", (yield* Workspace).project, fill);
});

/** Writes a file that ends with a list, a batch of items at a time. `empty` is its JSON with none. */
function listFile(folder: string, name: string, empty = `{"${name}":[]}`) {
  const path = `${folder}/data/${name}.json`;
  let separator = "";
  append(path, empty.slice(0, -2));
  return {
    add: (list: string): void => {
      if (list === "[]") return;
      append(path, separator + list.slice(1, -1));
      separator = ",";
    },
    end: (): void => append(path, "]}\n"),
  };
}

/** Fails as `writeFolder` would, for a caller that must know before it changes anything. */
export const checkFolder = (typed: string) =>
  Effect.flatMap(Workspace, ({ project }) => destinationOf(typed, "folder", project));

export const writeFolder = Effect.fn("writeFolder")(function* (typed: string, options: SnapshotOptions) {
  const { project } = yield* Workspace;
  const fill = Effect.fnUntraced(function* (draft: string) {
    const { snapshot, boot, json } = yield* begin(options);
    const put = (name: string, text: string): void => Deno.writeTextFileSync(`${draft}/${name}`, text);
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
      const records = listFile(draft, "status", json({ ...whole, tasks: [] }));
      while (tasks.length > 0) records.add(json(tasks.splice(0, PART_SIZE)));
      records.end();
      for (const [name, value] of Object.entries(data)) put(`data/${name}.json`, `${json(value)}\n`);
      const { schemaVersion, project: named, checkState } = whole;
      const status = { schemaVersion, project: named, checkState };
      const bundle = { schemaVersion: "dashboard-bundle/v1", status, adoption: data.adoption, ...boot };
      put("assets/dashboard-data.js", `window.__HARNESS_DASHBOARD__ = ${json(bundle)};\n`);
      return [listFile(draft, "documents"), listFile(draft, "tables")] as const;
    });
    let count = 0;
    yield* eachPart(snapshot, typed, (name, part, tasks) => {
      put(`assets/part-${name}.js`, `(window.harnessParts ??= {})["${name}"] = ${json(part)};\n`);
      const exported = Object.entries(part.files).flatMap(([path, content]) => {
        const task = tasks.findLast(({ folder }) => isWithin(path, folder));
        return isMarkdown(path) && (task === undefined || isExported(path, task)) ? [{ path, content, task }] : [];
      });
      documents.add(
        json(exported.map(({ path, content, task }) => ({ ...documentRecord(count++, path, content, task), content }))),
      );
      tables.add(json(exported.flatMap(({ path, content }) => tableRecords(path, content))));
    });
    yield* onDisk(typed, () => [documents, tables].forEach(({ end }) => end()));
  });
  return yield* replacing(typed, "folder", project, fill);
});
