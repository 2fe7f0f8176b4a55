// The forms through which a person changes a task.
import type { LessonView, TaskRow } from "../../../domain/dashboard/overview.ts";
import type { Severity } from "../../../domain/tasks/findings.ts";
import { act } from "../source_workbench.ts";
import { t } from "../words/words.ts";
import { Choice, Field, FormDialog } from "./dialog.tsx";

interface Deciding {
  readonly task: TaskRow;
  readonly then?: () => void;
}

export function Confirm({ task, seen, closing, then }: Deciding & { seen: string; closing: boolean }) {
  const taskId = task.folder;
  const verb = closing ? t("Confirm and close") : t("Confirm");
  async function send(field: (name: string) => string): Promise<void> {
    await act("tasks/review-complete", { taskId, seen, confirmText: field("id"), message: field("message") });
    if (closing) await act("tasks/task-complete", { taskId });
  }
  return (
    <FormDialog
      title={verb}
      verb={verb}
      done={closing ? t("Closed {0}", task.title) : t("Confirmed {0}", task.title)}
      send={send}
      then={then}
    >
      <p class="hint">
        {t(
          "This records, under your Git name, that you reviewed these files and this plan. A later change to them voids it.",
        )}
      </p>
      <p>
        <code>{task.shortId}</code>
      </p>
      <Field name="id" label={t("Type the task's id")} />
      <Field name="message" label={t("Note")} optional />
    </FormDialog>
  );
}

export const RequestChanges = ({ task, then }: Deciding) => (
  <FormDialog
    title={t("Request changes")}
    verb={t("Send back")}
    done={t("Sent back {0}", task.title)}
    send={(field) => act("tasks/request-changes", { taskId: task.folder, reason: field("reason") })}
    then={then}
  >
    <Field name="reason" label={t("What must change")} long />
  </FormDialog>
);

export const AddFinding = ({ task }: Deciding) => (
  <FormDialog
    title={t("Add a finding")}
    verb={t("Add")}
    done={t("Finding added")}
    send={(field) =>
      act("tasks/finding", { taskId: task.folder, summary: field("summary"), severity: field("severity") as Severity })}
  >
    <Field name="summary" label={t("What is wrong")} long />
    <Choice name="severity" label={t("Severity (P3 does not block)")} values={["P2", "P0", "P1", "P3"]} />
  </FormDialog>
);

export const Step = ({ task, step, verb }: Deciding & { step: "start" | "block" | "complete"; verb: string }) => (
  <FormDialog
    title={`${verb}: ${task.title}`}
    verb={verb}
    done={t("Done")}
    send={(field) => act(`tasks/task-${step}`, { taskId: task.folder, message: field("message") || undefined })}
  >
    <Field
      name="message"
      label={step === "block" ? t("What it is waiting for") : t("Note")}
      optional={step !== "block"}
    />
  </FormDialog>
);

export function DecideLesson({ lesson, decision }: { lesson: LessonView; decision: "promote" | "reject" }) {
  const verb = decision === "promote" ? t("Promote") : t("Reject");
  const body = { taskId: lesson.task, candidateId: lesson.id, decision };
  return (
    <FormDialog
      title={`${verb}: ${lesson.title}`}
      verb={verb}
      done={t("Done")}
      send={(field) =>
        act("tasks/lesson-decision", {
          ...body,
          reason: field("reason") || undefined,
          detail: field("detail") || undefined,
        })}
    >
      <Field name="reason" label={t("Reason")} optional={decision === "promote"} long />
      {decision === "promote" && (
        <Field name="detail" label={t("The lesson in full, if it is not written down yet")} optional long />
      )}
    </FormDialog>
  );
}
