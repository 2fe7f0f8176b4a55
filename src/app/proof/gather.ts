// Looks at the product and the profile, so that the gate can judge a task without touching anything.
import * as Effect from "effect/Effect";
import { reading } from "../../domain/errors.ts";
import { Draft } from "../../domain/changes/draft.ts";
import { isPolicy } from "../../domain/ci/policy.ts";
import { fingerprintsIn, isExemptByDefault, type Proof } from "../../domain/proof/proof.ts";
import { publishPending } from "../../domain/records/pending.ts";
import { eventsOf } from "../../domain/records/records.ts";
import { grantStatement } from "../../domain/signing/statements.ts";
import { sealedDocuments } from "../../domain/tasks/facts.ts";
import { FILE } from "../../domain/tasks/files.ts";
import { type OpenTask, pathIn } from "../../domain/tasks/task.ts";
import { Product, surveyTask } from "../../services/product.ts";
import { Profiles } from "../../services/profiles.ts";
import { Scanner } from "../../services/scanner.ts";
import { Signatures } from "../../services/signatures.ts";
import { Store } from "../../services/store.ts";
import { Workspace } from "../../services/workspace.ts";
import { fromProject } from "../../domain/project/paths.ts";
import { doubtsAboutOwned } from "../../domain/contracts/owned_paths.ts";
import { activeTask } from "../tasks/active.ts";
import { markInHistory, markOnMachine } from "./lost_mark.ts";
import { scopeOf } from "../../domain/risk/scope.ts";

/** Tells the paths that may be changed with no run. */
export const exemption = Effect.gen(function* () {
  const { exempt } = (yield* Workspace).project.settings;
  const rules = exempt &&
    (yield* Effect.promise(() => import("ignore"))).default({ allowRelativePaths: true }).add(exempt);
  return (path: string): boolean => !isPolicy(path) && (rules ? rules.ignores(path) : isExemptByDefault(path));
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

const contractText = Effect.fnUntraced(function* (task: OpenTask) {
  const { reader } = yield* Workspace;
  return yield* Effect.orElseSucceed(reading(() => reader.text(pathIn(task, FILE.contract))), () => "");
});

/** The contract and the policy of a task with a risk level. Others load none of that code. */
export const riskOf = Effect.fnUntraced(function* (task: OpenTask) {
  if (task.facts.risk === null) return undefined;
  const { readContract } = yield* Effect.promise(() => import("../contracts/read_contract.ts"));
  const { project } = yield* Workspace;
  return {
    ...yield* readContract((yield* contractText(task)) ?? "", task.facts.risk.level),
    policy: project.settings.risk,
  };
});

/** The paths that the settings put at each risk level, the highest first. */
export const boundariesOf = Effect.fnUntraced(function* (paths: ReadonlyArray<string>) {
  const { settings: { risk: { q2, q3 } }, prefix } = (yield* Workspace).project;
  if (q2.length + q3.length === 0) return [];
  const { matching } = yield* Effect.promise(() => import("../../domain/profiles/match.ts"));
  return ([["Q3", q3], ["Q2", q2]] as const)
    .map(([level, rules]) => ({
      level,
      paths: matching(rules, paths, (path) => [path, fromProject({ prefix }, path)]),
    }))
    .filter(({ paths }) => paths.length > 0);
});

const authorizationsOf = Effect.fnUntraced(function* ({ id, records }: OpenTask) {
  const last = new Map(eventsOf(records, "authorization").map((event) => [event.action, event]));
  const { accepts } = yield* Signatures;
  const held = yield* Effect.filter(
    [...last.values()].filter(({ granted }) => granted),
    (grant) => accepts(grantStatement(id, grant), grant.signature),
  );
  return held.map(({ action, by, at }) => ({ action, by, at }));
});

/** The task as it will be once it has recorded that `paths` are no part of the product. */
export function leavingOut(task: OpenTask, paths: ReadonlyArray<string>): OpenTask {
  const { record } = task.facts;
  if (record === null || paths.length === 0) return task;
  return {
    ...task,
    survey: undefined,
    facts: { ...task.facts, record: { ...record, exported: [...record.exported, ...paths] } },
  };
}

export const gatherProof = Effect.fnUntraced(function* (task: OpenTask) {
  const product = yield* Product;
  // Git looks at the product while the contract is read.
  const [survey, risk, inHistory] = yield* Effect.all([
    task.survey ? Effect.succeed(task.survey) : surveyTask(product, task.folder, task.facts.record),
    riskOf(task),
    markInHistory(task),
  ], { concurrency: 3 });
  const changed = Object.keys(survey?.changed ?? {});
  const declared = risk?.contract?.scope?.owned_paths ?? [];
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
    documents: sealedDocuments(yield* planOf(task), yield* contractText(task)),
    authorizations: yield* authorizationsOf(task),
    lostMark: inHistory ?? (yield* markOnMachine(task)),
    risk: risk && { ...risk, doubts: doubtsAboutOwned((yield* Workspace).reader, declared, changed) },
    boundary: (yield* boundariesOf([...scopeOf(task, { survey }).owned, ...declared]))[0],
  } satisfies Proof;
});

/** A task, by default the active one, and all that the gate needs in order to judge it. It writes nothing. */
export const examineTask = Effect.fn("examineTask")(function* (reference: string | undefined) {
  yield* (yield* Store).settle;
  const task = yield* (yield* Scanner).task(reference);
  return { task, proof: yield* gatherProof(task) };
});

/** The active task, examined, if there is one and it is still there. */
export const examineActiveTask = Effect.gen(function* () {
  yield* (yield* Store).settle;
  const task = yield* activeTask;
  return task && { task, proof: yield* gatherProof(task) };
});

/** What the active task has changed or, with none, what differs from HEAD. */
export const changedPathsNow = Effect.gen(function* () {
  const task = yield* activeTask;
  const open = task?.facts.record?.closedAt ? undefined : task;
  const survey = yield* surveyTask(yield* Product, open?.folder ?? "", open?.facts.record ?? null);
  return Object.keys(survey?.changed ?? {});
});
