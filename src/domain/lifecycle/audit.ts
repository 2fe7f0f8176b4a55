// Writing a task's audit table.
import { escapeText } from "../markdown/inline.ts";
import { findSection } from "../markdown/sections.ts";
import { setFields } from "../markdown/splice.ts";
import { type AuditKey, type AuditValues, CONFIRMATION_KEYS, UNAVAILABLE, writeAudit } from "../tasks/audit.ts";
import { CONFIRMATION_TITLES } from "../tasks/confirmation.ts";
import { FILE } from "../tasks/files.ts";
import { pathIn } from "../tasks/task.ts";
import { render } from "../templates/render.ts";
import { record, type TaskDesk } from "./edit.ts";

export const escapeValues = (values: AuditValues): AuditValues =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, escapeText(value)]));

/** What can honestly be said of a task that has no table in INDEX.md: what its provenance says, if it has one. */
const backfill = ({ task }: TaskDesk): AuditValues => ({
  createdBy: "historical-backfill",
  createdAt: UNAVAILABLE,
  budget: task.budget,
  templateSource: UNAVAILABLE,
  ...task.facts.audit?.values,
  taskCreatorSource: UNAVAILABLE,
  humanReviewStatus: "not-confirmed",
  auditStatus: "migrated",
});

/** Sets rows of the audit table. The values are plain text. */
export function setAudit(desk: TaskDesk, values: AuditValues): void {
  const { task, draft, project } = desk;
  draft.edit(
    pathIn(task, FILE.index),
    (outline) =>
      writeAudit(outline, escapeValues({ ...task.facts.audit?.file !== FILE.index && backfill(desk), ...values })),
    () => render(project.locale, "index", { title: escapeText(task.title) }),
  );
}

/** Makes a confirmation, in whichever form, count no longer. */
export function voidConfirmation(desk: TaskDesk, reason = ""): void {
  const { task, draft } = desk;
  const claim = task.confirmation?.claim;
  if (claim === undefined) return;
  record(desk, { type: "reworked", confirmation: claim.values.confirmationId ?? "", reason });
  draft.edit(pathIn(task, FILE.review), (outline) => {
    const section = findSection(outline, CONFIRMATION_TITLES);
    return section === undefined ? [] : setFields(outline, section, { "Audit Status": "voided" });
  });
  if (claim.file !== FILE.index) return;
  const cleared: ReadonlyArray<AuditKey> = [...CONFIRMATION_KEYS, "message"];
  setAudit(desk, {
    ...Object.fromEntries(cleared.map((key) => [key, "n/a"])),
    humanReviewStatus: "not-confirmed",
    auditStatus: "created",
  });
}
