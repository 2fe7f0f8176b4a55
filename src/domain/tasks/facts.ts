// Turns a task's folder into facts: plain JSON that depends on that folder's files and on nothing else.
import { yamlWordingOf } from "../contracts/wording.ts";
import { digest } from "../digest.ts";
import { Unreadable } from "../errors.ts";
import { mayConflict, type Outline, readOutline } from "../markdown/outline.ts";
import { type BundleFacts, readBundle } from "../presets/bundle.ts";
import { baseName, parentOf } from "../project/paths.ts";
import type { Entry, Reader } from "../project/reader.ts";
import { readRecords, type Records } from "../records/records.ts";
import type { Hashes } from "../records/schemas.ts";
import { type RecordFacts, summarizeRecords } from "../records/summary.ts";
import { type AuditFacts, readAudit, readProvenance } from "./audit.ts";
import { type BriefFacts, readBrief, titleOf } from "./brief.ts";
import { saysClosed } from "./closeout.ts";
import { type Claim, claimInAudit, claimInReview, readSeal, type SealFacts } from "./confirmation.ts";
import { readDelegation } from "./delegation.ts";
import { FILE, type Flaw } from "./files.ts";
import { type LessonFacts, readLessons } from "./lessons.ts";
import { holdsTask, subfoldersOf } from "./location.ts";
import { type PhaseTable, readPhases } from "./phases.ts";
import { placeholderIn } from "./placeholders.ts";
import { type PlanFacts, readPlan, reviewedPlan } from "./plan.ts";
import { besideClosing, type ProgressFacts, readProgress, stateConflict } from "./progress.ts";
import { readReview, type ReviewFacts } from "./review.ts";
import { heldFindings, readRisk, repeatedFindings, type RiskFacts } from "../risk/facts.ts";

export interface MapFacts extends PhaseTable {
  /** The file that the phases are in; `null` if all of the possible ones are blank. */
  readonly file: string | null;
  readonly hasContract: boolean;
}

export interface TaskFacts {
  readonly title: string;
  /** Which of the known files exist. */
  readonly files: ReadonlyArray<string>;
  /** What could not be read. Any of it blocks the task. */
  readonly unreadable: ReadonlyArray<Flaw>;
  readonly placeholders: ReadonlyArray<{ readonly file: string; readonly line: number }>;
  readonly plan: PlanFacts;
  readonly brief: BriefFacts;
  readonly progress: ProgressFacts;
  readonly map: MapFacts;
  readonly review: ReviewFacts;
  readonly lessons: LessonFacts;
  readonly audit: AuditFacts | null;
  readonly claim: Claim | null;
  readonly sealed: SealFacts | null;
  readonly record: RecordFacts | null;
  readonly risk: RiskFacts | null;
  readonly walkthroughClosed: boolean;
  readonly delegation: ReadonlyArray<Flaw>;
  readonly bundle: BundleFacts | null;
}

export interface FolderFacts {
  readonly subfolders: ReadonlyArray<string>;
  readonly task: TaskFacts | null;
  /** What is wrong with the strategy of a folder that is no task, such as a module's. */
  readonly flaws: ReadonlyArray<Flaw>;
}

const KNOWN_FILES = Object.values(FILE);

/** Reads a folder's files. One that cannot be read counts as blank, and is noted. */
class FolderReader {
  readonly unreadable: Array<Flaw> = [];
  readonly placeholders: Array<{ file: string; line: number }> = [];
  readonly files: ReadonlyArray<string>;

  constructor(readonly reader: Reader, readonly folder: string, entries: ReadonlyArray<Entry>) {
    const names = new Set(entries.map(({ name }) => name));
    this.files = KNOWN_FILES.filter((file) =>
      names.has(file) || (names.has(parentOf(file)) && reader.kind(`${folder}/${file}`) !== undefined)
    );
  }

  attempt<A>(file: string, read: () => A): A | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      this.unreadable.push({ code: error.code, file, line: error.line, message: error.reason, fix: error.hint });
    }
  }

  text(file: string): string {
    return this.files.includes(file) && this.attempt(file, () => this.reader.text(`${this.folder}/${file}`)) || "";
  }

  outline(file: string, text = this.text(file)): Outline {
    const outline = readOutline(text);
    const [conflict] = outline.conflicts;
    if (conflict !== undefined) {
      const fix = "Keep the right side of the conflict, and delete the markers.";
      this.unreadable.push({
        code: "conflict-marker",
        file,
        line: conflict,
        message: "A merge conflict is unresolved",
        fix,
      });
    }
    const line = placeholderIn(file, outline);
    if (line !== undefined) this.placeholders.push({ file, line });
    return outline;
  }
}

function readMap(folder: FolderReader, plan: Outline, full: boolean): MapFacts {
  for (const file of [FILE.map, FILE.roadmap, FILE.plan]) {
    const outline = file === FILE.plan ? plan : folder.outline(file);
    if (outline.text.trim() === "") continue;
    return {
      file,
      hasContract: /Visual\sMap\sContract[*\s]*[:：][*`\s]*v1\.0/i.test(outline.text),
      ...readPhases(outline, full),
    };
  }
  return { file: null, hasContract: false, ...readPhases(plan, full) };
}

/** The hashes of the task's own documents that a review or a confirmation covers. */
export const sealedDocuments = (plan: string, contract: string | undefined): Hashes => ({
  [FILE.plan]: digest(reviewedPlan(plan)),
  ...contract !== undefined && { [FILE.contract]: digest(yamlWordingOf(contract)) },
});

export interface FactsAndRecords {
  readonly facts: TaskFacts;
  readonly records: Records;
}

const abridged = (audit: AuditFacts | null): AuditFacts | null =>
  audit && { ...audit, values: { budget: audit.values.budget, recordFormat: audit.values.recordFormat } };

function readTask(folder: FolderReader, full: boolean): FactsAndRecords {
  const planOutline = folder.outline(FILE.plan);
  const briefOutline = folder.outline(FILE.brief);
  const reviewOutline = folder.outline(FILE.review);
  const plan = readPlan(planOutline);
  const brief = readBrief(briefOutline);
  const review = readReview(reviewOutline);
  const audit = readAudit(folder.outline(FILE.index));
  const records = readRecords((file) => folder.text(file));
  const { facts: record, seal, flaws } = summarizeRecords(records, folder.folder, [
    audit?.values.startRecord,
    audit?.values.riskRecord,
  ]);
  const contract = folder.files.includes(FILE.contract) ? folder.text(FILE.contract) : undefined;
  const risk = readRisk(records, contract);
  const claim = claimInAudit(audit) ?? claimInReview(reviewOutline);
  const voided = seal === null && record?.voided === claim?.values.confirmationId;
  const over = !!record?.closedAt || plan.tombstone?.state === "archived";
  const progress = readProgress(folder.outline(FILE.progress), full);
  const origin = audit ?? readProvenance(briefOutline);

  const facts = {
    title: titleOf(brief.present ? briefOutline : planOutline) || baseName(folder.folder),
    files: folder.files,
    placeholders: folder.placeholders,
    plan,
    brief,
    progress: record?.closedAt && plan.tombstone === null ? besideClosing(progress) : progress,
    map: readMap(folder, planOutline, full),
    review: { ...review, findings: heldFindings(review.findings, records, risk?.level) },
    risk,
    lessons: readLessons(folder.outline(FILE.lessons), folder.folder, folder.reader),
    audit: full ? origin : abridged(origin),
    claim: voided ? null : claim,
    sealed: claim && seal &&
      readSeal(baseName(folder.folder), claim, seal, sealedDocuments(planOutline.text, contract), over),
    record,
    walkthroughClosed: saysClosed(folder.outline(FILE.walkthrough)),
    delegation: readDelegation(folder.outline(FILE.strategy)),
    bundle: plan.preset === "none" ? null : readBundle(folder.reader, plan, folder.folder),
  };
  // No rule looks inside the notes, but a conflict or an oversized file there must not pass unseen.
  const notes = folder.text(FILE.findings);
  if (mayConflict(notes)) folder.outline(FILE.findings, notes);
  const unreadableRows = review.unreadable.map(({ line, message }): Flaw => ({
    code: "unreadable-finding",
    file: FILE.review,
    line,
    message,
    fix:
      "Make it a row of the findings table, with P0 to P3 under Severity and yes or no under Open and Blocks Release.",
  }));
  return {
    records,
    facts: {
      ...facts,
      unreadable: [
        ...folder.unreadable,
        ...flaws,
        ...stateConflict(facts.progress, folder.folder),
        ...unreadableRows,
        ...repeatedFindings(review.findings, risk?.level),
      ],
    },
  };
}

/** Unless `full`, the facts lack the text that only a full record shows. That halves what a check has to load. */
export function readFolder(reader: Reader, path: string, { full }: { readonly full: boolean }): FolderFacts {
  const entries = reader.list(path);
  const folder = new FolderReader(reader, path, entries);
  const subfolders = subfoldersOf(entries);
  if (holdsTask(entries)) return { subfolders, task: readTask(folder, full).facts, flaws: [] };
  return { subfolders, task: null, flaws: [...readDelegation(folder.outline(FILE.strategy)), ...folder.unreadable] };
}

export const readTaskFacts = (reader: Reader, path: string): FactsAndRecords =>
  readTask(new FolderReader(reader, path, reader.list(path)), true);
