// What the manual promises, with none of the product's code: when a task has its proof.

export interface TaskModel {
  readonly budget: "simple" | "standard";
  readonly state: "working" | "submitted" | "closed";
  readonly changedCode: boolean;
  /** Each command's last run. An edit never brings old content back, so `stale` is for good. */
  readonly runs: Readonly<Record<string, "fresh" | "stale" | "failed">>;
  readonly openFindings: ReadonlyArray<string>;
  readonly confirmed: boolean;
}

/** By the tasks' names. */
export type Model = Readonly<Record<string, TaskModel>>;

/** What a command does to its task. `undefined` means that it must not succeed. */
export type Rule = (task: TaskModel) => TaskModel | undefined;

export const newTask = (budget: TaskModel["budget"]): TaskModel => ({
  budget,
  state: "working",
  changedCode: false,
  runs: {},
  openFindings: [],
  confirmed: false,
});

export type Lack = "run" | "fresh pass" | "closed findings" | "submission" | "confirmation";

/** What a task still needs before it may close, in the order in which to get it. */
export function lacks({ budget, state, changedCode, runs, openFindings, confirmed }: TaskModel): Array<Lack> {
  const needs: ReadonlyArray<readonly [Lack, boolean]> = [
    ["run", changedCode && Object.keys(runs).length === 0],
    ["fresh pass", Object.values(runs).some((run) => run !== "fresh")],
    ["closed findings", openFindings.length > 0],
    ["submission", budget === "standard" && state === "working"],
    ["confirmation", budget === "standard" && !confirmed],
  ];
  return needs.filter(([, lacking]) => lacking).map(([lack]) => lack);
}

/** The product is shared, so an edit reaches every task. */
export const afterEdit = (model: Model): Model =>
  Object.fromEntries(
    Object.entries(model).map(([name, task]) => [name, {
      ...task,
      changedCode: task.changedCode || task.state !== "closed",
      runs: Object.fromEntries(Object.entries(task.runs).map(([key, run]) => [key, run === "fresh" ? "stale" : run])),
      confirmed: false,
    }]),
  );

export interface Step {
  readonly task: string;
  readonly rule: Rule;
}

/** Every model that these steps can lead to, taken in any order. None, if no order is allowed. */
export function outcomes(model: Model, steps: ReadonlyArray<Step>): Array<Model> {
  if (steps.length === 0) return [model];
  return steps.flatMap(({ task, rule }, index) => {
    const after = rule(model[task] ?? newTask("simple"));
    return after === undefined ? [] : outcomes({ ...model, [task]: after }, steps.toSpliced(index, 1));
  });
}
