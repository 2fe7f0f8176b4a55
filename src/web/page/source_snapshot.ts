import type { Part } from "../../app/dashboard/snapshot.ts";
import { isShownMarkdown } from "../../domain/dashboard/media.ts";
import { type Hit, searchFor } from "../../domain/search/search.ts";
import { isWithin } from "../../domain/project/paths.ts";
import type { FileDiff } from "../../domain/proof/diff.ts";
import { type Boot, DIFFS_PART, documentsPart, PART_SIZE, PROJECT_PART, type Refusal } from "../protocol.ts";
import { embedded, loadScript } from "./scripts.ts";
import type { Source } from "./source.ts";

const page = globalThis as { __HARNESS_DASHBOARD__?: Boot; harnessParts?: Record<string, unknown> };

export const embeddedBoot = (): Boot | undefined => page.__HARNESS_DASHBOARD__ ?? embedded("boot");

async function partNamed<A>(name: string): Promise<A | undefined> {
  const parts = page.harnessParts ??= {};
  if ((parts[name] ??= embedded(`part-${name}.js`)) === undefined) await loadScript(`part-${name}.js`);
  return parts[name] as A | undefined;
}

/** The part of the task at an index or, for -1, of the project. */
const nameAt = (index: number): string => index < 0 ? PROJECT_PART : String(Math.floor(index / PART_SIZE));

const partAt = (index: number) => index < 0 ? undefined : partNamed<Part>(nameAt(index));

const documentsAt = (index: number) => partNamed<Readonly<Record<string, string>>>(documentsPart(nameAt(index)));

const own = <A>(record: Readonly<Record<string, A>> | undefined, key: string): A | null =>
  record !== undefined && Object.hasOwn(record, key) ? record[key] ?? null : null;

export function snapshotSource({ overview, presets }: Boot): Source {
  const { tasks } = overview;
  const partOf = (id: string) => partAt(tasks.findIndex((task) => task.id === id));
  const file = async (path: string) =>
    own(await documentsAt(tasks.findLastIndex(({ folder }) => isWithin(path, folder))), path);
  const missing = (id: string): Refusal => ({
    code: "task-not-found",
    error: `No task is called "${id}"`,
    recovery: "",
  });
  return {
    live: false,
    overview: () => Promise.resolve(overview),
    presets: () => Promise.resolve(presets),
    task: async (id) => {
      const part = await partOf(id);
      const [view, places] = [own(part?.tasks, id), own(part?.changes, id)];
      if (!view?.judged || !places?.length) return view ?? Promise.reject(missing(id));
      const diffs = await partNamed<ReadonlyArray<FileDiff>>(DIFFS_PART);
      const diff = { ...view.judged.diff, files: places.flatMap((place) => diffs?.[place] ?? []) };
      return { ...view, judged: { ...view.judged, diff } };
    },
    document: (path) => isShownMarkdown(path) ? file(path) : Promise.resolve(null),
    fileUrl: (path) => isShownMarkdown(path) ? Promise.resolve(null) : file(path),
    transcript: async (task, run) => own((await partOf(task))?.transcripts, run),
    search: async (query) => {
      const search = searchFor(query);
      const hits: Record<string, Hit> = {};
      for (const [index, { id }] of tasks.entries()) {
        const [part, documents] = await Promise.all([partAt(index), documentsAt(index)]);
        const [hit] = search(
          part?.tasks[id]?.files.filter(isShownMarkdown).map((path) => [path, documents?.[path] ?? ""]) ?? [],
        );
        if (hit !== undefined) hits[id] = hit;
      }
      return hits;
    },
  };
}
