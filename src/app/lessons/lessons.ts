// A lesson's way from a task's candidate to the project's own.
import * as Effect from "effect/Effect";
import { BadUsage, deciding, reading } from "../../domain/errors.ts";
import {
  type Decision,
  findCandidate,
  type Particulars,
  planCandidate,
  planDecision,
} from "../../domain/lessons/candidates.ts";
import { planPromotion, type Promotion } from "../../domain/lessons/promote.ts";
import { closingOf } from "../../domain/records/summary.ts";
import type { OpenTask } from "../../domain/tasks/task.ts";
import { Product, surveyTask } from "../../services/product.ts";
import { Scanner } from "../../services/scanner.ts";
import { Store } from "../../services/store.ts";
import type { WriteOptions } from "../desk.ts";
import { recordable } from "../records/notes.ts";
import { changeTask } from "../tasks/change_task.ts";
import { listTasks } from "../tasks/list.ts";

type Reference = string | undefined;

const TEXTS = ["why", "detail", "scope", "boundary", "promoteTo", "conflicts", "standardUpdate", "reason"] as const;

const recorded = Effect.fnUntraced(function* (said: Particulars & Pick<Decision, "reason">) {
  const texts: Partial<Record<typeof TEXTS[number], string>> = {};
  for (const key of TEXTS) if (said[key] !== undefined) texts[key] = yield* recordable(`"${key}" text`, said[key]);
  return texts;
});

export const addLesson = Effect.fn("addLesson")(
  function* (reference: Reference, typed: string, said: Particulars, options: WriteOptions) {
    const [title, texts] = [yield* recordable("lesson", typed), yield* recorded(said)];
    let candidateId = "";
    const changed = yield* changeTask(
      reference,
      options,
      (desk) => reading(() => void (candidateId = planCandidate(desk, title, texts))),
      () => `chore(harness): add lesson candidate ${candidateId}`,
    );
    return { ...changed, candidateId };
  },
);

export const decideLesson = Effect.fn("decideLesson")(
  function* (reference: Reference, typed: string, said: Decision, options: WriteOptions) {
    if (said.decision === "reject" && said.reason === undefined) {
      return yield* new BadUsage({ message: "A rejection needs its reason", hint: 'Add --reason "why not".' });
    }
    const decision = { decision: said.decision, ...yield* recorded(said) };
    let candidateId = "";
    const changed = yield* changeTask(
      reference,
      options,
      Effect.fnUntraced(function* (desk) {
        const row = yield* deciding(() => findCandidate(desk.task, typed));
        candidateId = row.id;
        yield* deciding(() => planDecision(desk, row, decision));
      }),
      () => `chore(harness): decide lesson candidate ${candidateId}`,
    );
    return { ...changed, candidateId };
  },
);

/** What a task changed. Of one that was not started here, the dirty files would be someone else's work. */
const pathsOf = Effect.fnUntraced(function* (task: OpenTask) {
  const closing = closingOf(task);
  if (closing) return Object.keys(closing.paths);
  const { folder, facts: { record } } = task;
  return record?.started ? Object.keys((yield* surveyTask(yield* Product, folder, record))?.changed ?? {}) : [];
});

export const promoteLesson = Effect.fn("promoteLesson")(
  function* (reference: string, typed: string, options: WriteOptions) {
    let promotion: Promotion = { candidateId: typed, lessonId: "", detailDoc: "" };
    const changed = yield* changeTask(
      reference,
      options,
      Effect.fnUntraced(function* (desk) {
        const row = yield* deciding(() => findCandidate(desk.task, typed));
        const paths = yield* pathsOf(desk.task);
        promotion = yield* deciding(() => planPromotion(desk, row, paths));
      }),
      () => `chore(harness): promote lesson ${promotion.candidateId}`,
    );
    return { ...changed, promotion };
  },
);

/** The candidates of one task or, with none named, of every task that is not put away. */
export const listLessons = Effect.fn("listLessons")(function* (reference: Reference, status: string | undefined) {
  const tasks = reference === undefined
    ? (yield* listTasks({}, { full: false })).tasks
    : [yield* Effect.andThen((yield* Store).settle, (yield* Scanner).task(reference))];
  return tasks.flatMap(({ id: taskId, facts }) =>
    facts.lessons.rows.filter((row) => status === undefined || row.status === status).map((row) => ({ taskId, ...row }))
  );
});
