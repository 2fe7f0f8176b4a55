// The read-only dashboard, as one file or as a folder. Both open from file:// and use no network.
import * as Effect from "effect/Effect";
import { type Extras, type Listed, listSnapshot, openSnapshot } from "../../app/dashboard/snapshot.ts";
import { contentsOf, type DocumentGroup } from "../../domain/dashboard/documents.ts";
import { isWithin } from "../../domain/project/paths.ts";
import type { Locale } from "../../domain/project/project.ts";
import type { Task } from "../../domain/tasks/task.ts";
import { Workspace } from "../../services/workspace.ts";
import { ASSETS } from "../assets.ts";
import { type Boot, DIFFS_PART, documentsPart, PART_SIZE, PROJECT_PART } from "../protocol.ts";
import { PAGE_END, pageStart, policyFor, scriptTag, STYLESHEET } from "../shell.ts";
import { dataFiles } from "./data_files.ts";
import { destinationOf, MARKER, onDisk, replacing } from "./destination.ts";
import { writeDocuments } from "./documents.ts";
import { jsonWithout } from "./local_paths.ts";
import { append, listFile, putPart } from "./output.ts";

export interface SnapshotOptions extends Partial<Extras> {
  readonly locale?: Locale | undefined;
  readonly localPaths?: boolean;
}

const README = `# Dashboard

A read-only snapshot of a project's tasks. Open index.html in a browser; other programs can read data/.
\`harness dashboard --out-dir\` replaces this folder whole, so keep nothing of your own in it.
`;

const begin = Effect.fnUntraced(function* (options: SnapshotOptions) {
  const listed = yield* listSnapshot({ transcripts: false, diffs: false, localTasks: false, ...options });
  const { project, tasks } = listed.inspection;
  const own = [project.root, project.localFolder, Deno.env.get("HOME") ?? "", Deno.env.get("TMPDIR") ?? ""];
  const parts = Map.groupBy(tasks, (_, index) => String(Math.floor(index / PART_SIZE)));
  const documents = new Map<string, Array<DocumentGroup>>();
  documents.set(PROJECT_PART, [{ task: undefined, paths: listed.projectFiles }]);
  for (const [name, some] of parts) documents.set(name, some.map((task) => groupOf(task, listed)));
  return { listed, parts, documents, json: jsonWithout(options.localPaths ? undefined : own) };
});

function groupOf(task: Task, { files }: Listed): DocumentGroup {
  const { id, folder, closeoutStatus } = task;
  return { task: { id, folder, closeoutStatus }, paths: files.get(task) ?? [] };
}

/** Judges the tasks, and hands over all the parts but those of documents. */
const writeParts = Effect.fnUntraced(function* (
  typed: string,
  { listed, parts, json }: Effect.Success<ReturnType<typeof begin>>,
  { locale = listed.inspection.project.locale }: SnapshotOptions,
  write: (name: string, json: string) => void,
) {
  const snapshot = yield* openSnapshot(listed);
  for (const [name, tasks] of parts) {
    const part = yield* snapshot.partOf(tasks);
    yield* onDisk(typed, () => write(name, json(part)));
  }
  yield* onDisk(typed, () => write(DIFFS_PART, json(snapshot.diffs)));
  const boot: Boot = { overview: { ...snapshot.overview, locale }, presets: snapshot.presets };
  return { snapshot, boot };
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
    const { reader } = yield* Workspace;
    const begun = yield* begin(options);
    const { documents, json } = begun;
    const scripts = [STARTER, ASSETS["app.js"], ASSETS["markdown.js"], ASSETS["mermaid.js"]];
    const policy = policyFor((yield* Effect.promise(() => Promise.all(scripts.map(hashSource)))).join(" "));
    yield* onDisk(typed, () => append(draft, pageStart(`<style>${ASSETS["app.css"]}</style>`, policy)));
    let draws = false;
    const write = (name: string, text: string): void => {
      draws ||= text.includes("mermaid");
      append(draft, inert(`part-${name}.js`, text));
    };
    const { boot } = yield* writeParts(typed, begun, options, write);
    for (const [name, groups] of documents) {
      const contents = Object.fromEntries(groups.flatMap(({ paths }) => contentsOf(reader, paths)));
      yield* onDisk(typed, () => write(documentsPart(name), json(contents)));
    }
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
  const { project, reader } = yield* Workspace;
  const fill = Effect.fnUntraced(function* (draft: string) {
    const begun = yield* begin(options);
    const { documents, json } = begun;
    const put = (name: string, ...texts: ReadonlyArray<string>): void => append(`${draft}/${name}`, texts);
    for (const folder of ["assets", "data"]) {
      yield* onDisk(typed, () => Deno.mkdirSync(`${draft}/${folder}`, { recursive: true }));
    }
    const { snapshot, boot } = yield* writeParts(typed, begun, options, (name, text) => putPart(draft, name, [text]));
    yield* onDisk(typed, () => {
      put(MARKER, "");
      put("README.md", README);
      // Inside the project it would count as a change to the product, and make every run stale.
      if (isWithin(draft, project.root)) put(".gitignore", "*\n");
      const scripts = scriptTag("dashboard-data.js") + scriptTag("app.js");
      put("index.html", pageStart(STYLESHEET, policyFor("'self'")) + scripts + PAGE_END);
      for (const [name, text] of Object.entries(ASSETS)) put(`assets/${name}`, text);
      const { status: { tasks, ...whole }, ...data } = dataFiles(snapshot);
      const records = listFile(`${draft}/data/status.json`, json({ ...whole, tasks: [] }));
      while (tasks.length > 0) records.add(tasks.splice(0, PART_SIZE).map(json));
      records.end();
      for (const [name, value] of Object.entries(data)) put(`data/${name}.json`, json(value), "\n");
      const { schemaVersion, project: named, checkState } = whole;
      const status = { schemaVersion, project: named, checkState };
      const bundle = { schemaVersion: "dashboard-bundle/v1", status, adoption: data.adoption, ...boot };
      put("assets/dashboard-data.js", "window.__HARNESS_DASHBOARD__ = ", json(bundle), ";\n");
    });
    yield* onDisk(typed, () => writeDocuments(reader, draft, documents, json));
  });
  return yield* replacing(typed, "folder", project, fill);
});
