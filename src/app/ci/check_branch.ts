// `check --since`: the usual check, the gate for each task that the branch touched, and proof for all that it changed.
import * as Effect from "effect/Effect";
import { weigh } from "../../domain/checks/diagnostic.ts";
import type { Profile } from "../../domain/checks/project.ts";
import { type Coverage, coverageProblems, isOutside, unproved, type Word } from "../../domain/ci/coverage.ts";
import {
  caveatsOf,
  type Judged,
  layoutProblem,
  lostHistory,
  recordsIn,
  taskProblems,
} from "../../domain/ci/problems.ts";
import type { BranchReport } from "../../domain/ci/report.ts";
import {
  adopting,
  closingMark,
  havingChanged,
  productAt,
  type Role,
  roleOf,
  straysOf,
  witnessedPaths,
} from "../../domain/ci/role.ts";
import { reading } from "../../domain/errors.ts";
import { evaluateGate } from "../../domain/gate/gate.ts";
import { handoffOf } from "../../domain/handoff/handoff.ts";
import { compareText, isMarkdown } from "../../domain/project/paths.ts";
import { isExport } from "../../domain/proof/exported.ts";
import { ownedBy } from "../../domain/proof/owned.ts";
import type { Proof } from "../../domain/proof/proof.ts";
import type { Snapshot } from "../../domain/proof/snapshot.ts";
import { pendingTasks } from "../../domain/records/pending.ts";
import { closingOf } from "../../domain/records/summary.ts";
import { scopeOf } from "../../domain/risk/scope.ts";
import type { OpenTask } from "../../domain/tasks/task.ts";
import { Branch } from "../../services/branch.ts";
import { Git } from "../../services/git.ts";
import { Host } from "../../services/host.ts";
import { type AlsoOwned, Product } from "../../services/product.ts";
import { Workspace } from "../../services/workspace.ts";
import { inspectProject } from "../project/inspect.ts";
import { boundariesOf, exemption, gatherProof, planOf } from "../proof/gather.ts";
import { movedOnTarget, touchedTasks } from "./touched.ts";

const GATED: ReadonlyArray<Role> = ["closed", "open", "unmarked"];

const judge = Effect.fnUntraced(function* (found: OpenTask, role: Role, snapshot: Snapshot, paths: Iterable<string>) {
  const task = havingChanged(found, snapshot, paths);
  const proof = yield* gatherProof(task);
  return { task, role, proof, blockers: GATED.includes(role) ? evaluateGate(task, proof, "complete") : [] };
});

const coverageOf = Effect.fnUntraced(function* (tasks: ReadonlyArray<OpenTask>, now: Snapshot) {
  const { project: { layout }, reader } = yield* Workspace;
  const { changed, visited } = yield* Branch;
  const exported = new Set(
    tasks.flatMap(({ facts }) => facts.record?.exported ?? []).flatMap((one) =>
      typeof one === "string" ? [] : one.path
    ),
  );
  const isOwned = ownedBy(layout);
  const isProduct = (path: string) =>
    !isOwned(path) && !(exported.has(path) && isMarkdown(path) && isExport(reader, path));
  return {
    words: new Map<string, Word>(),
    declined: new Map<string, string>(),
    blocked: new Map<string, OpenTask>(),
    now,
    changed: changed.filter(isProduct),
    visited: visited.filter(isProduct),
    isExempt: yield* exemption,
  } satisfies Coverage;
});

/** Judges the closed tasks in the order of their closing, and then the open ones, which answer for what is left. */
const judgeAll = Effect.fnUntraced(function* (roles: ReadonlyMap<OpenTask, Role>) {
  const product = yield* (yield* Product).lookingOnce(yield* Git);
  const seenBy = (alsoOwned: AlsoOwned = []) =>
    Effect.filterOrElse(
      product.snapshot(alsoOwned),
      (snapshot) => snapshot !== undefined,
      () => Effect.die("A branch is always in a repository"),
    );
  const coverage = yield* coverageOf([...roles.keys()], yield* seenBy());
  const { children } = (yield* Workspace).project.settings;
  const committed = new Set([...coverage.changed, ...coverage.visited]);
  const vouch = Effect.fnUntraced(function* ({ task }: Judged, paths: ReadonlyArray<string>) {
    const [isStray, hashOf] = [straysOf(task, children), (path: string) => task.survey?.changed[path] ?? ""];
    const absent = paths.filter((path) => !committed.has(path) && hashOf(path) !== coverage.now.hashOf(path));
    const theirs = yield* movedOnTarget(task, absent);
    for (const path of paths) {
      coverage.words.set(path, { task, hash: hashOf(path), stray: isStray(path) || theirs.has(path) });
    }
  });
  const judged: Array<Judged & { readonly proof: Proof }> = [];
  const closedAt = ({ facts }: OpenTask): string => facts.record?.closedAt ?? "open";
  for (const [task, role] of [...roles].sort(([a], [b]) => compareText(closedAt(a), closedAt(b)))) {
    const [closing, now] = [closingOf(task), yield* seenBy(task.facts.record?.exported)];
    // A file that the task left out of the product, such as its test report, is not one that its runs saw.
    const unanswered = () => unproved(coverage).filter((path) => now.hashOf(path) === coverage.now.hashOf(path));
    const paths = closing ? Object.keys(closing.paths) : role === "open" ? unanswered() : [];
    const seen = closing ? productAt(closing, now) : now;
    const one = yield* judge(task, role, seen, paths);
    judged.push(one);
    if (role === "open" && one.blockers.length > 0) { for (const path of paths) coverage.blocked.set(path, task); }
    if ((role !== "closed" && role !== "open") || one.blockers.length > 0) continue;
    const witnessed = new Set(closing ? witnessedPaths(task, closing) : paths);
    const apart = new Set(scopeOf(task, one.proof).protected);
    yield* vouch(one, [...witnessed.difference(apart)]);

    // Its runs also saw code from before it began. It covers that if the gate would pass with that code as its own.
    const isWhole = closing?.fingerprint === now.fingerprint;
    const left = unanswered().filter((path) =>
      !coverage.isExempt(path) && (isWhole || (apart.has(path) && witnessed.has(path)))
    );
    if (left.length === 0) continue;
    const wider = yield* judge(adopting(task, left), role, isWhole ? now : seen, [...paths, ...left]);
    const [objection] = wider.blockers;
    if (objection === undefined) yield* vouch(wider, left);
    else {
      const why = `This was changed before ${task.id} began, which cannot cover it. ${objection.message}`;
      for (const path of left) coverage.declined.set(path, why);
    }
  }
  return { judged, coverage };
});

export const checkBranch = Effect.fn("checkBranch")(
  function* (options: { readonly profile: Profile; readonly strict: boolean }) {
    const { project, reader } = yield* Workspace;
    const { since, base, layoutChanged } = yield* Branch;
    const inspection = yield* inspectProject({ ...options, full: true });
    const { tasks, earlier } = yield* touchedTasks(inspection.tasks);
    const touched = new Set(tasks.map(({ folder }) => folder));
    const known = new Set([
      ...earlier.flatMap(({ records }) => recordsIn(records).map(({ id }) => id)),
      ...inspection.tasks.filter(({ folder }) => !touched.has(folder)).map(closingMark),
    ]);
    const before = new Map(earlier.map((one) => [one.id, one]));
    const { judged, coverage } = yield* judgeAll(
      new Map(tasks.map((task) => [task, roleOf(task, before.get(task.id), known)])),
    );

    const risky = (yield* boundariesOf(coverage.changed.filter(isOutside))).flatMap(({ paths }) => paths);
    const isWaiting = yield* reading(() => pendingTasks(reader));
    const found = weigh([
      ...layoutChanged ? [layoutProblem(project.layout.manifest, since)] : lostHistory(earlier, tasks, base),
      ...judged.flatMap((one) => taskProblems(one, isWaiting(one.task))),
      ...coverageProblems(coverage, new Set(risky)),
    ], true);
    // The gate and the validators share rules, and what both found is said once, with the gate's weight.
    const keyOf = ({ code, file, line, message }: typeof found[number]) => `${code} ${file} ${line} ${message}`;
    const said = new Set(found.map(keyOf));
    const all = [...found, ...[...inspection.failures, ...inspection.warnings].filter((one) => !said.has(keyOf(one)))];

    const machine = { root: project.root, cwd: ".", exists: (yield* Host).exists };
    const branch: BranchReport = {
      since,
      base,
      tasks: yield* Effect.forEach(judged, (one) =>
        Effect.map(planOf(one.task), (plan) => ({
          id: one.task.id,
          role: one.role,
          gate: !GATED.includes(one.role) ? null : one.blockers.length > 0 ? "failed" as const : "passed" as const,
          caveats: caveatsOf(one),
          handoff: handoffOf(one.task, one.proof, plan, machine),
        }))),
    };
    return {
      ...inspection,
      branch,
      failures: all.filter(({ severity }) => severity === "failure"),
      warnings: all.filter(({ severity }) => severity === "warning"),
    };
  },
);
