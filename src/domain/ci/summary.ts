// A check as one Markdown page, for a job's summary or a comment: the verdict, the reasons, and each task's handoff.
import { type Diagnostic, placeOf } from "../checks/diagnostic.ts";
import { handoffPage, list, page, section } from "../handoff/markdown.ts";
import { codeSpan, escapeText } from "../markdown/inline.ts";
import { formatTable } from "../markdown/tables.ts";
import { firstFew } from "../text.ts";
import { CAVEAT, type Report } from "./report.ts";
import type { Role } from "./role.ts";

const MOST_LISTED = 100;
/** GitHub drops a summary of more than 1 MiB whole. */
const MOST_BYTES = 900_000;

const ROLES: Readonly<Record<Role, string>> = {
  "closed": "Closed on this branch",
  "open": "Open",
  "unmarked": "Has no record; covers nothing",
  "closed-before": "Closed before this branch; covers nothing",
  "set-aside": "Blocked or dropped; covers nothing",
  "not-started": "Not started; covers nothing",
};

const lineOf = (one: Diagnostic): string =>
  `${codeSpan(one.code)}: ${one.file && `${codeSpan(placeOf(one))}: `}${escapeText(one.message)}. ` +
  `To clear it: ${codeSpan(one.fix)}`;

const sizeOf = (text: string): number => new TextEncoder().encode(text).length;

export function summaryPage({ diagnostics, verdict, branch }: Report): string {
  const tasks = branch?.tasks ?? [];
  const listed = (wanted: Diagnostic["severity"]) =>
    list(
      firstFew(diagnostics.filter((one) => one.severity === wanted && one.code !== CAVEAT).map(lineOf), MOST_LISTED),
    );
  const rows = tasks.map(({ id, role, gate }) => [escapeText(id), ROLES[role], gate ?? "not asked"]);
  let text = page(
    [`# ${escapeText(verdict)}`],
    section(
      "Skips and other caveats",
      list(tasks.flatMap(({ id, caveats }) => caveats.map((caveat) => `${codeSpan(id)} **${escapeText(caveat)}**`))),
    ),
    section("Failures", listed("failure")),
    section("Warnings", listed("warning")),
    section("Tasks of this branch", rows.length === 0 ? [] : [formatTable(["Task", "Standing", "Gate"], rows)]),
  );
  let room = MOST_BYTES - sizeOf(text);
  for (const [index, { handoff, gate }] of tasks.entries()) {
    const caution = gate === "failed" ? "**The next task fails this check, whatever its own record says.**\n\n" : "";
    const next = `\n---\n\n${caution}${handoffPage(handoff, { lasting: true })}`;
    if ((room -= sizeOf(next)) < 0) return `${text}\nThere is no room for ${tasks.length - index} more handoffs.\n`;
    text += next;
  }
  return text;
}
