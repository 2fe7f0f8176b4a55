// The steps of a task's life. Each is a reason to refuse, or else a plan.
import { Refused } from "../../domain/errors.ts";
import { planComplete } from "../../domain/lifecycle/complete.ts";
import { log, type Note } from "../../domain/lifecycle/edit.ts";
import { planSubmit } from "../../domain/lifecycle/submit.ts";
import { isOver, planBlock, planPhase, planReopen, planStart, refusalOfWork } from "../../domain/lifecycle/work.ts";
import { commandFor } from "../../domain/tasks/location.ts";
import type { PhaseValues } from "../../domain/tasks/phases.ts";
import type { WriteOptions } from "../desk.ts";
import { changeTask, refusalByGate } from "./change_task.ts";

export const startTask = (reference: string, note: Note, options: WriteOptions) =>
  changeTask(reference, options, (desk) => refusalOfWork(desk.task) ?? planStart(desk, note));

export const logTask = (reference: string, note: Note, options: WriteOptions) =>
  changeTask(reference, options, (desk) => refusalOfWork(desk.task) ?? log(desk, "task-log", note));

export const blockTask = (reference: string, note: Note, options: WriteOptions) =>
  changeTask(reference, options, (desk) => refusalOfWork(desk.task) ?? planBlock(desk, note));

export const setTaskPhase = (reference: string, phase: string, values: PhaseValues, options: WriteOptions) =>
  changeTask(
    reference,
    options,
    (desk) => planPhase(desk, phase, values),
    ({ id }) => `chore(harness): update task phase ${id} ${phase}`,
  );

export const submitTask = (reference: string, note: Note, options: WriteOptions) =>
  changeTask(
    reference,
    options,
    (desk) => refusalOfWork(desk.task) ?? refusalByGate(desk.task, "submit") ?? planSubmit(desk, note),
  );

export const completeTask = (reference: string, note: Note, options: WriteOptions) =>
  changeTask(reference, options, (desk) => {
    const { task } = desk;
    const closed = task.state === "done" && task.lifecycleState === "closed";
    return (closed ? refusalOfWork(task) : refusalByGate(task, "complete")) ?? planComplete(desk, note);
  });

export const reopenTask = (reference: string, note: Note, options: WriteOptions) =>
  changeTask(reference, options, (desk) => {
    const { task } = desk;
    if (isOver(task)) return planReopen(desk, note);
    const hint = `To work on it: ${commandFor(task, "task-start")}`;
    return new Refused({ code: "task-not-done", message: `${task.id} is ${task.state}, not done`, hint });
  }, ({ id }) => `chore(harness): reopen task ${id}`);
