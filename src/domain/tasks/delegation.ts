// Whether the use of worker subagents in execution_strategy.md was really authorized.
import { isConcrete, token } from "../markdown/inline.ts";
import type { Outline } from "../markdown/outline.ts";
import { findSection } from "../markdown/sections.ts";
import { gridsWith, type Row } from "../markdown/tables.ts";
import { FILE, type Flaw } from "./files.ts";

const GRANTED = ["authorized", "approved", "yes", "已授权"];
const RESOLVED = [...GRANTED, "denied", "rejected", "not-needed", "not-authorized", "no", "无需", "拒绝"];
const WHERE = { "Scope": ["scope"], "Worktree / Branch": ["worktree / branch", "worktree", "branch"] };

const isAuthorized = (status: string): boolean =>
  !/^not-/.test(status) && /\b(?:authorized|used|active|approved)\b|已授权|已使用/.test(status);

function workerRows(outline: Outline, title: string | undefined, subject: string, answer: string): Array<Row> {
  const tables = title === undefined ? outline.tables : findSection(outline, [title])?.tables ?? [];
  return gridsWith(tables, [subject], [answer]).flatMap((grid) => grid.rows())
    .filter((row) => /worker/i.test(row.get([subject])));
}

function incomplete(code: string, row: Row, columns: Readonly<Record<string, ReadonlyArray<string>>>): Array<Flaw> {
  const unset = Object.entries(columns).filter(([, names]) => !isConcrete(row.get(names))).map(([name]) => name);
  return unset.length === 0 ? [] : [{
    code,
    file: FILE.strategy,
    line: row.line.number,
    message: `The worker's row leaves ${unset.join(", ")} unset`,
    fix: "Fill in who decided, when, and for which scope and branch.",
  }];
}

export function readDelegation(outline: Outline): Array<Flaw> {
  const authorizations = workerRows(outline, "subagent authorization", "role", "status")
    .filter((row) => isAuthorized(token(row.get(["status"]))))
    .flatMap((row) =>
      incomplete("worker-authorization-incomplete", row, {
        "Authorized By": ["authorized by"],
        "Authorized At": ["authorized at"],
        ...WHERE,
      })
    );
  const [question] = workerRows(outline, "subagent delegation decision", "question", "decision");
  if (question === undefined || token(question.get(["decision"])) !== "ask-user") return authorizations;

  const stateOf = (row: Row): string => token(row.get(["state"]));
  const answer = workerRows(outline, undefined, "gate", "state").findLast((row) => RESOLVED.includes(stateOf(row)));
  if (answer === undefined) {
    return [...authorizations, {
      code: "worker-decision-unresolved",
      file: FILE.strategy,
      line: question.line.number,
      message: "The user was to be asked about a worker, and no answer is recorded",
      fix: "Ask, then set the worker's State in the Gate table to authorized, denied or not-needed.",
    }];
  }
  return [
    ...authorizations,
    ...incomplete("worker-decision-incomplete", answer, {
      "Decided By": ["decided by"],
      "Decided At": ["decided at"],
      ...GRANTED.includes(stateOf(answer)) ? WHERE : {},
    }),
  ];
}
