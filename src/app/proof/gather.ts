// Looks at the product and the profile, so that the gate can judge a task without touching anything.
import * as Effect from "effect/Effect";
import { reading } from "../../domain/errors.ts";
import { Draft } from "../../domain/changes/draft.ts";
import { SETTINGS_FILE } from "../../domain/project/layout.ts";
import { fingerprintsIn, isExemptByDefault, type Proof } from "../../domain/proof/proof.ts";
import { publishPending } from "../../domain/records/pending.ts";
import { sealedDocuments } from "../../domain/tasks/facts.ts";
import { FILE } from "../../domain/tasks/files.ts";
import { type OpenTask, pathIn } from "../../domain/tasks/task.ts";
import { Product, surveyTask } from "../../services/product.ts";
import { Profiles } from "../../services/profiles.ts";
import { Scanner } from "../../services/scanner.ts";
import { Store } from "../../services/store.ts";
import { Workspace } from "../../services/workspace.ts";

const exemption = Effect.gen(function* () {
  const { exempt } = (yield* Workspace).project.settings;
  if (exempt === undefined) return isExemptByDefault;
  const rules = (yield* Effect.promise(() => import("ignore"))).default({ allowRelativePaths: true }).add(exempt);
  // Or a task could exempt itself by editing the list.
  return (path: string): boolean => path !== SETTINGS_FILE && rules.ignores(path);
});

/** The plan as it will be once the notes that are waiting have been added to it. */
export const planOf = Effect.fnUntraced(function* (task: OpenTask) {
  const draft = new Draft((yield* Workspace).reader);
  const plan = reading(() => {
    publishPending(draft, task);
    return draft.text(pathIn(task, FILE.plan)) ?? "";
  });
  // A plan that cannot be read is among the task's flaws already.
  return yield* Effect.orElseSucceed(plan, () => "");
});

export const gatherProof = Effect.fnUntraced(function* (task: OpenTask) {
  const product = yield* Product;
  const survey = task.survey ?? (yield* surveyTask(product, task.folder, task.facts.record));
  const changed = Object.keys(survey?.changed ?? {});
  const isExempt = yield* exemption;
  const moved = new Map<string, ReadonlyArray<string>>();
  for (const fingerprint of fingerprintsIn(task.records)) {
    if (survey === undefined || fingerprint === survey.snapshot.fingerprint) continue;
    const paths = yield* product.movedSince(fingerprint, survey.snapshot);
    if (paths !== undefined) moved.set(fingerprint, paths);
  }
  return {
    survey,
    moved,
    code: changed.filter((path) => !isExempt(path)),
    required: yield* (yield* Profiles).required(changed),
    documents: sealedDocuments(yield* planOf(task)),
  } satisfies Proof;
});

/** A task, by default the active one, and all that the gate needs in order to judge it. It writes nothing. */
export const examineTask = Effect.fn("examineTask")(function* (reference: string | undefined) {
  yield* (yield* Store).settle;
  const task = yield* (yield* Scanner).task(reference);
  return { task, proof: yield* gatherProof(task) };
});

/** The active task, examined, if there is one and it is still there. */
export const examineActiveTask = examineTask(undefined).pipe(
  Effect.catchTag(["NoActiveTask", "TaskNotFound"], () => Effect.succeed(undefined)),
);

/** What the active task has changed or, with none, what differs from HEAD. */
export const changedPathsNow = Effect.gen(function* () {
  const task = yield* (yield* Scanner).task(undefined).pipe(
    Effect.catchTag(["NoActiveTask", "TaskNotFound"], () => Effect.succeed(undefined)),
  );
  const open = task?.facts.record?.closedAt ? undefined : task;
  const survey = yield* surveyTask(yield* Product, open?.folder ?? "", open?.facts.record ?? null);
  return Object.keys(survey?.changed ?? {});
});
