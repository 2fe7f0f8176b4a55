// A worker hands a module's task to the coordinator in the task's progress.md.
import { log, type Note, type TaskDesk } from "../lifecycle/edit.ts";
import { type Fields, fieldsOf } from "../markdown/fields.ts";
import { escapeText } from "../markdown/inline.ts";
import type { Outline } from "../markdown/outline.ts";
import { findSection } from "../markdown/sections.ts";
import { appendBlock, insertAfter, setField, type Splice } from "../markdown/splice.ts";
import { FILE } from "../tasks/files.ts";
import { HANDOFF_PENDING, pendingHandoffs } from "../tasks/progress.ts";
import { pathIn } from "../tasks/task.ts";
import type { BranchWork } from "./check.ts";

const TITLE = "Coordinator Handoff";

function setHandoff(outline: Outline, values: Readonly<Record<string, string>>): Array<Splice> {
  const section = findSection(outline, [TITLE.toLowerCase()]);
  const fields: Fields = section ? fieldsOf(section) : new Map();
  const splices: Array<Splice> = [];
  const lines: Array<string> = [];
  for (const [name, value] of Object.entries(values)) {
    const field = fields.get(name.toLowerCase());
    if (field === undefined) lines.push(`- ${name}: ${value}`);
    else splices.push(setField(field, value));
  }
  if (lines.length === 0) return splices;
  const [list, last] = [lines.join("\n"), section?.lines.at(-1)];
  if (last?.text.startsWith("- ")) return [...splices, insertAfter(last, list)];
  return [...splices, appendBlock(outline, section ? list : `## ${TITLE}\n\n${list}`, section?.end)];
}

export function planHandoff(desk: TaskDesk, { branch, sha }: BranchWork, changed: number, note: Note): void {
  log(desk, "module-handoff", note, "worker");
  desk.draft.edit(pathIn(desk.task, FILE.progress), (outline) =>
    setHandoff(outline, {
      "Global sync status": HANDOFF_PENDING,
      "Branch": escapeText(branch ?? "detached"),
      "Commit SHA": sha,
      "Files changed": String(changed),
    }));
}

export function planAcceptance(desk: TaskDesk, note: Note): void {
  log(desk, "module-handoff-accepted", note);
  desk.draft.edit(
    pathIn(desk.task, FILE.progress),
    (outline) =>
      pendingHandoffs(outline).map(({ start, end, text }) => ({
        start,
        end,
        text: text.replace(new RegExp(HANDOFF_PENDING, "i"), "synced"),
      })),
  );
}
