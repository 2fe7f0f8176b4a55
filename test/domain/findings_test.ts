import assert from "node:assert/strict";
import { readOutline } from "../../src/domain/markdown/outline.ts";
import { isBlocking, readFindings } from "../../src/domain/tasks/findings.ts";
import { table } from "../support/fixtures.ts";

type Verdict = "blocks" | "unreadable" | "irregular" | "clear";

function verdictOf(text: string): Verdict {
  const { findings, unreadable, irregular } = readFindings(readOutline(text));
  if (unreadable.length > 0) return "unreadable";
  return findings.some(isBlocking) ? "blocks" : irregular.length > 0 ? "irregular" : "clear";
}

const HEADER = "ID | Severity | Finding | Open | Disposition | Blocks Release | Waiver By";

const ROWS: ReadonlyArray<readonly [cells: string, verdict: Verdict]> = [
  ["P0 | Leak | yes | open | no | ", "blocks"],
  ["P2 | Leak | no | deferred | yes | ", "blocks"],
  ["P3 | Leak | yes | open | yes | ", "clear"],
  ["P1 | Leak | no | closed | no | ", "clear"],
  ["**p1** | Leak | `YES` | Open | No | ", "blocks"],
  ["🔴 P1 (high) | Leak | yes (since Monday) | open | no | ", "blocks"],
  ["Ｐ１ | Leak | 是 | open | 否 | ", "blocks"],
  ["P3 → P1 | Leak | yes | open | no | ", "blocks"],
  ["P1 | Reads a \\| b | yes | open | no | ", "blocks"],
  ["P1 | Leak | yes | accepted-risk | yes | The owner", "clear"],
  ["P1 | Leak | yes | accepted-risk | yes | pending", "blocks"],
  ["P1 | Leak | maybe | open | no | ", "unreadable"],
  ["P1 | Leak |  | closed | no | ", "unreadable"],
  ["P1 | Leak | no | open | no | ", "unreadable"],
  ["P1 | Reads a | b | no | closed | no | x", "unreadable"],
  ["P1 | Leak", "unreadable"],
  ["high | Leak | yes | open | no | ", "unreadable"],
  ["high | Leak | no | closed | no | ", "irregular"],
  ["P1 | Leak | no | shrugged | no | ", "irregular"],
  ["P3 | Leak | maybe | open | no | ", "irregular"],
  ["P1 | Leak | no → yes | mitigated | no | ", "blocks"],
  ["P1 | Leak | no -> yes (again) | mitigated | no | ", "blocks"],
  ["P1 | Leak | ~~no~~ yes | mitigated | no | ", "blocks"],
  ["P1 | Leak | ~~yes~~ no | closed | no -> see R-2 | ", "clear"],
  ["P1 | Leak | resolved | closed | no | ", "clear"],
  ["P1 | Leak | yes | waived | yes | ?", "blocks"],
  ["P1 | Leak | yes | waived | yes | nobody", "blocks"],
  ["High (P1) | Leak |  |  |  | ", "unreadable"],
  [" | Leak | pending | open |  | ", "unreadable"],
  ["[P1] | [It leaks] | [yes] | open | [yes] | ", "unreadable"],
  ["P0 / P1 | [what is wrong] | yes / no | open | no | ", "clear"],
];

Deno.test("a finding blocks, or cannot be read, unless it plainly does neither", () => {
  for (const [cells, verdict] of ROWS) assert.equal(verdictOf(table(HEADER, `R-001 | ${cells}`)), verdict, cells);
});

const OPEN = table(HEADER, "R-001 | P1 | Leak | yes | open | no | n/a");
const ROW = "| R-002 | P1 | Leak | yes | open | no | n/a |";

const DOCUMENTS: Readonly<Record<string, readonly [text: string, verdict: Verdict]>> = {
  "a BOM and CRLF": [`\uFEFF${OPEN.replaceAll("\n", "\r\n")}`, "blocks"],
  "no-break spaces": [OPEN.replaceAll(" ", "\u00a0"), "blocks"],
  "no outer pipes": [OPEN.replace(/^\| | \|$/gm, ""), "blocks"],
  "a second table": [`${table(HEADER)}\nLater:\n\n${OPEN}`, "blocks"],
  "Chinese columns": [
    table("编号 | 严重级别 | 发现 | 是否开放 | 处置 | 阻塞发布", "R-1 | P0 | 泄漏 | 是 | open | 否"),
    "blocks",
  ],
  "no Open column": [table("ID | Severity | Finding", "R-001 | P1 | Leak"), "unreadable"],
  "a quoted row": [`> ${ROW}\n`, "unreadable"],
  "a row with no table": [`Text\n\n${ROW}\n`, "unreadable"],
  "full-width bars": [ROW.replaceAll("|", "｜"), "unreadable"],
  "a spreadsheet's row": ["R-001\tP1\tLeak\tyes\n", "unreadable"],
  "other names for the columns": [table("ID | Sev | Issue | Status", "R-1 | P0 | Leak | open"), "unreadable"],
  "two Open columns": [table("ID | Severity | Open | Open", "R-1 | P0 | no | yes"), "unreadable"],
  "a count of none open": [table("Severity | Open | Closed", "P0 | 0 | 2"), "clear"],
  "the header again": [`${table(HEADER, "R-1 | P1 | Leak | no | closed | no | n/a")}| ${HEADER} |\n`, "clear"],
  "a fence": [`~~~\n${OPEN}~~~\n`, "clear"],
  "a comment": [`<!--\n${OPEN}-->\n`, "clear"],
  "prose": ["No P1 was found.\n", "clear"],
};

Deno.test("a finding is seen however its table is typed, and not in a fence or a comment", () => {
  for (const [name, [text, verdict]] of Object.entries(DOCUMENTS)) assert.equal(verdictOf(text), verdict, name);
});

Deno.test("a grave finding that is written as a list cannot be read, and other notes there can", () => {
  const closed = table(HEADER, "R-001 | P1 | Leak | no | closed | no | n/a");
  const verdictUnder = (title: string, line: string) => verdictOf(`# Review\n\n## ${title}\n\n${closed}\n${line}\n`);
  const findings = [
    "- P1: It leaks",
    "* **P0** - it leaks",
    "1. [P2] It leaks",
    "- [ ] p1 it leaks",
    "- R-002 (P1): It leaks",
    "- 🔴 P1: leak",
    "- Ｐ１：泄漏",
    "- It leaks (P1)",
    "  - Severity: P1",
    "### P1: It leaks",
    "P1: None of the handles is closed",
    "> - P1-leak in the pool",
    "- P1: R-002 leaks",
    "- P1. It leaks",
  ];
  const notes = [
    "- P3: A typo",
    "- P1: none",
    "- P0：无",
    "- P0/P1/P2: none",
    "- No P1 was found",
    "- P1-A leaves that to P1-B",
    "- ~~P1: It leaks~~",
    "- R-001 (P1): fixed by closing it",
    "- P1 R-001: fixed",
    "- P2P sync works",
    "- P0 to P2 block",
  ];
  for (const line of findings) assert.equal(verdictUnder("Findings", line), "unreadable", line);
  for (const line of notes) assert.equal(verdictUnder("Findings", line), "clear", line);
  assert.equal(verdictUnder("重要发现（Material Findings）", "- P1: 泄漏"), "unreadable");
  for (const title of ["Scope", "No-Finding Statement"]) assert.equal(verdictUnder(title, "- P1: the parser"), "clear");
});
