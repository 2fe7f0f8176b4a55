// Reading modules: as they are declared, and as Git shows their work.
import * as Effect from "effect/Effect";
import { type Problem, weigh } from "../../domain/checks/diagnostic.ts";
import { BadUsage, deciding, reading, Refused } from "../../domain/errors.ts";
import { type BranchWork, checkChanges, checkDeclarations, judgedPaths } from "../../domain/modules/check.ts";
import { findModule, type Module } from "../../domain/modules/module.ts";
import { statusFromSteps } from "../../domain/modules/steps.ts";
import { stepsOf } from "../../domain/modules/tables.ts";
import { modulesFileOf } from "../../domain/project/layout.ts";
import { compareText } from "../../domain/project/paths.ts";
import { Git } from "../../services/git.ts";
import { Scanner } from "../../services/scanner.ts";
import { Store } from "../../services/store.ts";
import { openDesk } from "../desk.ts";
import { withModules } from "./desk.ts";

const readDesk = Effect.gen(function* () {
  yield* (yield* Store).settle;
  return yield* withModules(yield* openDesk);
});

/** Every module by key, with its steps and the status that follows from them. */
export const listModules = Effect.fn("listModules")(function* () {
  const desk = yield* readDesk;
  const modules = yield* reading(() =>
    desk.modules.toSorted((a, b) => compareText(a.key, b.key)).map((module) => {
      const steps = stepsOf(desk, module.key);
      return { ...module, status: statusFromSteps(module.status, steps), steps };
    })
  );
  return { layout: desk.project.layout, modules };
});

export const inspectModule = Effect.fn("inspectModule")(function* (key: string) {
  const { modules } = yield* listModules();
  const module = yield* deciding(() => findModule(modules, key));
  const { tasks } = yield* (yield* Scanner).all({ full: false });
  const waiting = tasks.filter((task) => task.module === module.key && task.facts.progress.handoffPending);
  return { ...module, handoffs: waiting.map(({ id }) => id) };
});

/** The branch that modules are merged into, and its commit. */
export const findBase = Effect.fnUntraced(function* (typed: string | undefined) {
  const git = yield* Git;
  if (!(yield* git.inRepository)) {
    const message = "What a module changed can be told only in a Git repository";
    return yield* new Refused({ code: "not-git", message, hint: "Run git init, and commit the project." });
  }
  const names = typed === undefined ? yield* git.sharedBranches : [typed];
  for (const name of names) {
    const sha = (yield* git.branchTip(name)) ?? (yield* git.locate([name])).get(name)?.sha;
    if (sha !== undefined) return { name, sha };
  }
  return yield* new Refused({
    code: "base-not-found",
    message: typed === undefined ? `There is no branch ${names.join(", ")}` : `"${typed}" is no branch or commit`,
    hint: "Name the branch that modules are merged into with --base.",
  });
});

export interface CheckWish {
  readonly key: string | undefined;
  /** In place of the module's own. */
  readonly branch: string | undefined;
  readonly base: string | undefined;
  /** Whether a warning fails the check. */
  readonly strict: boolean;
}

export const checkModules = Effect.fn("checkModules")(function* (wish: CheckWish) {
  const { key, strict } = wish;
  if (wish.branch !== undefined && key === undefined) {
    return yield* new BadUsage({ message: "--branch needs a module", hint: "harness module check <key> --branch …" });
  }
  const desk = yield* readDesk;
  const { project: { layout }, draft, modules } = desk;
  const subjects = key === undefined ? modules : [yield* deciding(() => findModule(modules, key))];
  const git = yield* Git;
  const base = yield* findBase(wish.base);
  const branchOf = (module: Module): string => subjects.includes(module) && wish.branch || module.branch;

  // The others' branches are read too, for the paths that two modules have both changed.
  const works = new Map<string, BranchWork | undefined>();
  for (const branch of new Set(modules.map(branchOf))) {
    if (branch !== "" && branch !== base.name) works.set(branch, yield* git.branchWork(branch, base.sha));
  }
  if (wish.branch !== undefined && wish.branch !== base.name && works.get(wish.branch) === undefined) {
    const message = `"${wish.branch}" is no branch or worktree`;
    return yield* new Refused({ code: "branch-not-found", message, hint: "See them with: git branch --all" });
  }
  const pathsOf = (module: Module): Array<string> => {
    const work = works.get(branchOf(module));
    return judgedPaths(layout, modules, module, [...work?.committed ?? [], ...work?.uncommitted ?? []]);
  };

  const problems = yield* reading(() => checkDeclarations(layout, draft, modules, subjects));
  const begun = yield* reading(() =>
    subjects.filter(({ key, status }) =>
      !["planned", "completed", "cancelled"].includes(statusFromSteps(status, stepsOf(desk, key)))
    )
  );
  const reports = subjects.map((module) => {
    const branch = branchOf(module);
    const work = works.get(branch);
    const warn = (code: string, message: string, fix: string): number =>
      problems.push({ code, level: "warning", file: modulesFileOf(layout), line: 0, message, fix });
    if (work !== undefined && work.uncommitted === undefined) {
      warn("module-worktree-unread", `Uncommitted work on ${branch} was not looked at`, "Put git on PATH.");
    }
    if (work === undefined && begun.includes(module)) {
      const why = branch === base.name ? `works on ${branch} itself` : `has no branch ${branch}`.trimEnd();
      warn(
        "module-not-compared",
        `${module.key} ${why}, so its work was not compared`,
        "Name its branch with --branch.",
      );
    }
    const elsewhere = modules.filter((other) => other === module || branchOf(other) !== branch);
    problems.push(...checkChanges(layout, modules, module, new Map(elsewhere.map((one) => [one.key, pathsOf(one)]))));
    return { key: module.key, branch, compared: work !== undefined, sha: work?.sha ?? null, changed: pathsOf(module) };
  });
  const weighed = problems.map((problem): Problem => strict ? { ...problem, level: "failure" } : problem);
  return { base: base.name, modules: reports, diagnostics: weigh(weighed, true) };
});
