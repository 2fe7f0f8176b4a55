// Which of a project's files are still as a template wrote them, and so may follow a newer template.
import * as Predicate from "effect/Predicate";
import { asText } from "../objects.ts";
import { withoutBlock } from "../agents/block.ts";
import type { Draft } from "../changes/draft.ts";
import { digest } from "../digest.ts";
import { withLf, withoutBom } from "../text.ts";
import { type Layout, projectionsFile } from "./layout.ts";
import { formatJsonLike, readJsonObject } from "./manifest.ts";
import { compareText } from "./paths.ts";
import type { Reader } from "./reader.ts";

/** A template as it is written for one project. */
export interface Projection {
  readonly path: string;
  readonly source: string;
  readonly text: string;
  /** Whether commands keep rows in it, so that it is only ever created. */
  readonly table: boolean;
}

/** A checkout may change line ends, and that is no edit. */
export const contentHash = (text: string): string => digest(withLf(withoutBom(text)));

type Entry = Readonly<Record<string, unknown>>;

/** Throws `Unreadable`. */
function readRecord(file: string, text: string | undefined): { record: Entry; entries: Array<Entry> } {
  const record = text === undefined ? { schemaVersion: "template-projections/v1" } : readJsonObject(file, text);
  return { record, entries: Array.isArray(record.entries) ? record.entries.filter(Predicate.isObject) : [] };
}

export function recordProjections(draft: Draft, layout: Layout, projections: ReadonlyArray<Projection>): void {
  const file = projectionsFile(layout);
  const added = projections.filter(({ table }) => !table).map(({ path, source, text }): Entry => ({
    destination: path,
    source,
    ownership: "package-template-pristine",
    renderedSha256: contentHash(text),
  }));
  if (added.length === 0) return;
  draft.share(file, (text) => {
    const { record, entries } = readRecord(file, text);
    const byPath = new Map([...entries, ...added].map((entry) => [asText(entry.destination), entry]));
    const sorted = [...byPath].sort(([a], [b]) => compareText(a, b)).map(([, entry]) => entry);
    return formatJsonLike(text ?? "", { ...record, entries: sorted });
  });
}

const ACTIONS = {
  "missing": ["missing", "would-create"],
  "current": ["package-template-pristine", "no-op"],
  "outdated": ["package-template-pristine", "would-refresh"],
  "edited": ["package-template-modified", "report-only"],
  "foreign": ["project-authored", "report-only"],
  "table": ["harness-maintained", "no-op"],
} as const;

/** How a file stands to its template. Throws `Unreadable`. */
export function standingOf(reader: Reader, layout: Layout, { path, source, text, table }: Projection) {
  const file = projectionsFile(layout);
  const entry = readRecord(file, reader.text(file)).entries.find(({ destination }) => destination === path);
  const kind = reader.kind(path);
  // A link, such as CLAUDE.md to AGENTS.md, is the user's, and is not followed.
  const current = kind === "file" ? contentHash(withoutBlock(new TextDecoder().decode(reader.bytes(path)))) : null;
  const [expected, recorded] = [
    contentHash(text),
    typeof entry?.renderedSha256 === "string" ? entry.renderedSha256 : null,
  ];
  const rules = [
    [kind === undefined, "missing"],
    [table, "table"],
    [current === expected, "current"],
    [current === null || recorded === null, "foreign"],
    [current === recorded, "outdated"],
  ] as const;
  const [ownership, action] = ACTIONS[rules.find(([holds]) => holds)?.[1] ?? "edited"];
  return {
    destination: path,
    source,
    exists: kind !== undefined,
    ownership,
    action,
    currentSha256: current,
    expectedSha256: expected,
    recordedSha256: recorded,
  };
}

export const isRefreshable = (reader: Reader, layout: Layout, projection: Projection): boolean =>
  standingOf(reader, layout, projection).action === "would-refresh";
