// The commands of a sequence, each with what it means to the model and how to see that it took place.
import type { Dice } from "../support/dice.ts";
import { type Lack, lacks, newTask, type Rule, type Step, type TaskModel } from "./model.ts";

export interface Act extends Step {
  readonly args: ReadonlyArray<string>;
  /** A word that is in no other command, and stays in the task's files for good. */
  readonly mark?: string;
  /** For a command that takes no words: what the task's files show, until the next command. */
  readonly shows?: RegExp;
  /** The exit code that acknowledges it, if not 0. The product's test scripts end with it. */
  readonly exit?: number;
  readonly atTerminal?: boolean;
}

/** Not one of the codes that harness has of its own. */
const FAILING = 7;
export const SCRIPTS = ["unit.sh", "lint.sh"];

const unchanged: Rule = (task) => task;
const backToWork: Rule = (task) => ({ ...task, state: "working", confirmed: false });

export class Acts {
  #marks = 0;

  constructor(readonly dice: Dice) {}

  /** The command's last word is its mark. */
  #marked(task: string, words: string, rule: Rule = unchanged): Act {
    const mark = `mark${++this.#marks}x`;
    return { task, args: [...words.split(" "), mark], mark, rule };
  }

  start(task: string, local: boolean): Act {
    const budget = this.dice.pick(["simple", "standard"] as const);
    return this.#marked(
      task,
      `start ${task} --budget ${budget}${local ? " --local" : ""} --plan`,
      () => newTask(budget),
    );
  }

  validate(task: string, script: string, passes: boolean): Act {
    const rule: Rule = (before) => ({ ...before, runs: { ...before.runs, [script]: passes ? "fresh" : "failed" } });
    const act = this.#marked(task, `validate --task ${task} --why`, rule);
    return { ...act, args: [...act.args, "--", "sh", script], exit: passes ? 0 : FAILING };
  }

  complete(task: string): Act {
    const rule: Rule = (before) => lacks(before).length > 0 ? undefined : { ...before, state: "closed" };
    return this.#marked(task, `task-complete ${task} --message`, rule);
  }

  reopen(task: string): Act {
    return this.#marked(task, `task-reopen ${task} --reason`, backToWork);
  }

  resume(task: string): Act {
    return this.#marked(task, `task-start ${task} --message`, backToWork);
  }

  #finding(task: string): Act {
    const act = this.#marked(task, `finding add --task ${task} --severity ${this.dice.pick(["P0", "P1", "P2"])}`);
    return { ...act, rule: (before) => ({ ...before, openFindings: [...before.openFindings, act.mark!].sort() }) };
  }

  /** The step that gets a task one thing that it lacks. `idOf` gives a finding's id by its mark. */
  towards(
    lack: Lack | undefined,
    task: string,
    { runs, openFindings }: TaskModel,
    idOf: (mark: string) => string,
  ): Act {
    switch (lack) {
      case undefined:
        return this.complete(task);
      case "run":
      case "fresh pass":
        return this.validate(task, Object.keys(runs).find((script) => runs[script] !== "fresh") ?? SCRIPTS[0]!, true);
      case "closed findings":
        return this.#marked(task, `finding reject ${idOf(openFindings[0]!)} --task ${task} --reason`, (before) => ({
          ...before,
          openFindings: before.openFindings.filter((mark) => mark !== openFindings[0]),
        }));
      case "submission":
        return this.#marked(task, `task-review ${task} --message`, (before) => ({ ...before, state: "submitted" }));
      case "confirmation": {
        const confirm: Rule = (before) => ({ ...before, confirmed: true });
        return { ...this.#marked(task, `review-confirm ${task} --message`, confirm), atTerminal: true };
      }
    }
  }

  /** Something that takes proof away. */
  setback(task: string, { budget }: TaskModel): Act {
    const failure = () => this.validate(task, this.dice.pick(SCRIPTS), false);
    return budget === "simple" ? failure() : this.dice.pick([
      failure,
      () => this.#finding(task),
      () => this.#marked(task, `plan --task ${task}`, (before) => ({ ...before, confirmed: false })),
      () => this.#marked(task, `review request-changes ${task} --reason`, backToWork),
      () => this.resume(task),
    ])();
  }

  note(task: string): Act {
    return this.#marked(task, `note --task ${task} --kind ${this.dice.pick(["context", "learning", "gap"])}`);
  }

  /** Something that only adds to the record. */
  remark(task: string): Act {
    const completion = 1 + this.dice.below(99);
    return this.dice.pick([
      () => this.note(task),
      () => this.#marked(task, `decide --task ${task} --no-spec-impact`),
      () => this.#marked(task, `task-log ${task} --message`),
      () => this.#marked(task, `task-log ${task} --message`),
      () => this.#marked(task, `review add --task ${task} --backend subagent --reviewer other --summary`),
      () => this.validate(task, this.dice.pick(SCRIPTS), true),
      (): Act => ({ task, args: ["sync", "--task", task], shows: /"type":"checkpoint"/, rule: unchanged }),
      (): Act => ({ task, args: ["promote", task], rule: unchanged }),
      (): Act => ({
        task,
        args: ["task-phase", task, "EXEC-01", "--state", "in_progress", "--completion", `${completion}`],
        shows: new RegExp(`^\\| EXEC-01 .*\\| ${completion} \\|`, "m"),
        rule: unchanged,
      }),
    ])();
  }
}
