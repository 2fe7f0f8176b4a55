// Whether a task's contract is still the one that its record speaks of.
import { isLocal } from "../project/layout.ts";
import { shellWord } from "../shell.ts";
import { FILE, type Flaw } from "../tasks/files.ts";
import { commandFor, commandOnActive } from "../tasks/location.ts";
import { flaw, type Rule } from "../tasks/rule.ts";
import { isContracted } from "./levels.ts";

export const contractTampered: Rule = (task) => {
  const { risk, record } = task.facts;
  if (risk === null || record?.closedAt) return [];
  const at = (code: string, message: string, fix: string): Array<Flaw> => flaw(code, FILE.contract, 0, message, fix);
  if (risk.stated === null) {
    const [path, init] = [shellWord(`${task.folder}/${FILE.contract}`), commandOnActive(task, "contract init")];
    // The deletion may have been committed, and the contract may never have been.
    const restore = risk.accepted === null || isLocal(task.folder)
      ? init
      : `git restore --source="$(git log -1 --format=%H --diff-filter=AM -- ${path})" -- ${path} || ${init}`;
    return at("contract-missing", `The task is ${risk.level}, and its contract is gone`, restore);
  }
  const classify = commandOnActive(
    task,
    "classify",
    `--level ${risk.stated > risk.level && /^Q[23]$/.test(risk.stated) ? risk.stated : risk.level}`,
  );
  const amend = commandOnActive(task, "contract amend", '--reason "why it had to change"');
  const working = task.state !== "planned";
  return [
    ...risk.stated === risk.level ? [] : at(
      "risk-mismatch",
      `The contract says ${risk.stated || "no level"}, and the record says ${risk.level}`,
      classify,
    ),
    ...risk.accepted === false && working
      ? at("contract-changed", "The contract has changed since work began", amend)
      : [],
    ...risk.accepted === null && working && isContracted(risk.level)
      ? at(
        "contract-not-accepted",
        "Work began without task-start, which checks the contract",
        commandFor(task, "task-start"),
      )
      : [],
  ];
};
