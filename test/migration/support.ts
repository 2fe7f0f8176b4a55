// Projects as older tools, and people, left them.
import { confirmationFields, fieldTable, type Files, folderOf, idOf, indexFile, under } from "../support/fixtures.ts";
import type { Repo } from "../support/repo.ts";
import { tasksOf } from "../support/steps.ts";

export const GOAL = "Every invoice is rounded once, after its lines are added, so that it agrees with the bank.";

/** A task from before there were briefs, maps or reviews. */
export const earlyTask = (name: string, state: string, plan = ""): Files =>
  under(folderOf(name), {
    "task_plan.md": `# Task ${name}\n\n${plan}\n## Goal\n\n${GOAL}\n`,
    "progress.md": `# Progress\n\n## Status\n\n${state}\n`,
    "findings.md": "# Notes\n",
  });

export const SESSION = "../session/session.json";

interface Confirming {
  readonly form: "index" | "review";
  readonly folder?: string;
  readonly id?: string;
}

/** Confirms a task in two commits and with no seal, as other tools do. */
export async function confirmUnsealed(repo: Repo, name: string, how: Confirming): Promise<void> {
  const { form, folder = folderOf(name), id = idOf(name) } = how;
  const evidence = { "Evidence Checked": `TARGET:${folder}/review.md`, "Audit Status": "committed" };
  const fields = { ...confirmationFields(name), ...evidence };
  const file = `${folder}/${form === "index" ? "INDEX.md" : "review.md"}`;
  if (form === "index") {
    repo.write(file, indexFile({ ...fields, "Human Review Status": "confirmed", "Review Commit SHA": "SHA-TO-COME" }));
  } else {
    const table = fieldTable({ ...fields, "Task Key": id, "Commit SHA": "SHA-TO-COME" });
    repo.edit(file, /$/, `\n## Human Review Confirmation\n\n${table}`);
    repo.edit(`${folder}/progress.md`, /$/, "\nConfirmed.\n");
  }
  await repo.commit(`chore: confirm review ${id}`);
  repo.edit(file, "SHA-TO-COME", await repo.git("rev-parse", "HEAD"));
  await repo.commit();
}

/** What no migration may change, by task. */
export const standingOf = async (repo: Repo) =>
  Object.fromEntries(
    Object.entries(await tasksOf(repo)).map(([name, task]) => [name, {
      state: task.state,
      budget: task.budget,
      findings: task.risks.map(({ id, open }: { id: string; open: boolean }) => [id, open]),
      confirmed: task.reviewConfirmation?.confirmed ?? false,
      closeout: task.closeoutStatus,
      lifecycle: task.lifecycleState,
      lessons: task.lessonCandidateIssues,
    }]),
  );
