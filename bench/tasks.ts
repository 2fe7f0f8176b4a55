// Makes a task out of a model that harness itself wrote, by filling its files to the size of real ones.
import { appendRows, editOutline } from "../src/domain/markdown/splice.ts";
import { gridsWith } from "../src/domain/markdown/tables.ts";
import { AUDIT_ROWS, type AuditValues, writeAudit } from "../src/domain/tasks/audit.ts";
import { writeCloseoutStatus } from "../src/domain/tasks/closeout.ts";
import { FILE } from "../src/domain/tasks/files.ts";
import { writeLogEntry } from "../src/domain/tasks/progress.ts";
import { writeState } from "../src/domain/tasks/state.ts";
import type { Files } from "./history.ts";
import type { Prose } from "./prose.ts";

/** The mean size in bytes of each file in two real projects, one English and one Chinese. */
const SIZES: Readonly<Record<string, readonly [english: number, chinese: number]>> = {
  [FILE.plan]: [2000, 5300],
  [FILE.brief]: [1100, 2700],
  [FILE.progress]: [900, 4500],
  [FILE.map]: [2900, 3400],
  [FILE.review]: [4700, 6500],
  [FILE.findings]: [800, 2700],
  [FILE.strategy]: [4000, 3500],
  [FILE.lessons]: [3900, 3100],
  [FILE.walkthrough]: [1000, 2600],
};

const MARKS = [AUDIT_ROWS.recordFormat, AUDIT_ROWS.startRecord];
const TIME = "2026-06-01 12:00";
const encoder = new TextEncoder();

function withLog(text: string, prose: Prose): string {
  return prose.some(1, prose.locale === "zh-CN" ? 12 : 3, () => prose.sentence()).reduce((text, message) => {
    const evidence = `command:TARGET:src/${prose.slug()}.ts:${prose.phrase()}`;
    const entry = {
      mark: prose.slug(),
      time: TIME,
      actor: "coordinator",
      event: "task-log",
      message,
      evidence,
      last: false,
    };
    return editOutline(text, (outline) => writeLogEntry(outline, entry));
  }, text);
}

function withFindings(text: string, prose: Prose): string {
  return editOutline(text, ({ tables }) =>
    gridsWith(tables, ["severity", "严重级别"]).map((grid) =>
      appendRows(
        grid.table,
        prose.some(1, 3, (index) => [
          `R-00${index + 1}`,
          prose.pick(["P1", "P2", "P3"]),
          ...prose.some(3, 3, () => prose.sentence()),
          ...["no", "closed", "no", "none"],
        ]),
      )
    ));
}

/** A file of the model, with a log or findings if it holds those, and then prose. */
export function filled(file: string, model: string, prose: Prose): string {
  const text = file === FILE.progress
    ? withLog(model, prose)
    : file === FILE.review
    ? withFindings(model, prose)
    : model;
  const size = (SIZES[file]?.[prose.locale === "zh-CN" ? 1 : 0] ?? 0) * prose.between(50, 140) / 100;
  return text + prose.sections(size - encoder.encode(text).length);
}

/**
 * A submitted task, closed as other tools close one: without our records. Its confirmation must then be held against
 * Git, which is the dearer kind to check.
 */
export function closed(submitted: Files): Files {
  const edits: Readonly<Record<string, (text: string) => string>> = {
    [FILE.index]: (text) => text.split("\n").filter((line) => !MARKS.some((row) => line.includes(row))).join("\n"),
    [FILE.progress]: (text) => editOutline(text, (outline) => [writeState(outline, "done")]),
    [FILE.walkthrough]: (text) => editOutline(text, (outline) => writeCloseoutStatus(outline, "closed")),
  };
  return new Map(
    [...submitted].filter(([file]) => file.endsWith(".md")).map(([file, text]) => [file, edits[file]?.(text) ?? text]),
  );
}

/** An `INDEX.md` that says the task was confirmed in the commit `sha`. */
export function confirmed(index: string, name: string, sha: string): string {
  const values: AuditValues = {
    humanReviewStatus: "confirmed",
    confirmationId: "HRC-202606011200",
    confirmedAt: TIME,
    reviewer: "Bench",
    reviewerEmail: "bench@example.test",
    confirmText: name,
    evidenceChecked: FILE.review,
    reviewCommitSha: sha,
    auditStatus: "committed",
  };
  return editOutline(index, (outline) => writeAudit(outline, values));
}
