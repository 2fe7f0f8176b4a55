// Facts for someone who has just arrived. It recommends nothing and writes nothing.
import * as Effect from "effect/Effect";
import { reading } from "../../domain/errors.ts";
import { readinessOf } from "../../domain/gate/readiness.ts";
import { syncOf } from "../../domain/handoff/handoff.ts";
import { LOCAL_TASKS, SETTINGS_FILE } from "../../domain/project/layout.ts";
import { joinPath } from "../../domain/project/paths.ts";
import { siteAt } from "../../domain/project/site.ts";
import { Git } from "../../services/git.ts";
import { Workspace } from "../../services/workspace.ts";
import { profileSummary } from "../profiles/survey.ts";
import { gatherProof } from "../proof/gather.ts";
import { specStatus } from "../spec/status.ts";
import { activeTask } from "../tasks/active.ts";

const INSTRUCTIONS = ["AGENTS.md", "CLAUDE.md"];

/** Files and folders that tell how a repository is built and checked. */
const SURFACES = [
  "README.md",
  "CONTRIBUTING.md",
  SETTINGS_FILE,
  "package.json",
  "deno.json",
  "pyproject.toml",
  "go.mod",
  "Cargo.toml",
  "pom.xml",
  "build.gradle",
  "build.gradle.kts",
  "Gemfile",
  "CMakeLists.txt",
  "Makefile",
  "justfile",
  "mise.toml",
  ".mise.toml",
  "scripts/check",
  "scripts/test",
  ".pre-commit-config.yaml",
  ".github/workflows",
  ".gitlab-ci.yml",
  ".circleci",
];

const activeWork = Effect.gen(function* () {
  const task = yield* activeTask;
  if (task === undefined) return null;
  const proof = yield* gatherProof(task);
  const { status, caveats } = readinessOf(task, proof);
  return { id: task.id, title: task.title, state: task.state, readiness: status, sync: syncOf(task, proof), caveats };
});

const checkout = Effect.gen(function* () {
  const git = yield* Git;
  if (!(yield* git.inRepository)) return null;
  return { ...yield* git.head, dirty: (yield* git.status).length > 0 };
});

export const briefOnProject = Effect.gen(function* () {
  const { project, reader } = yield* Workspace;
  const present = (names: ReadonlyArray<string>) =>
    reading(() =>
      [...new Set([project.workingFolder, ""])].flatMap((folder) => names.map((name) => joinPath(folder, name)))
        .filter((path) => reader.kind(path) !== undefined)
    );
  const hasLocal = (yield* reading(() => reader.kind(LOCAL_TASKS.folder))) === "folder";
  const local = project.localFolder === siteAt(project.root).localFolder ? "local" : "external";
  const { source, path } = yield* specStatus;
  return {
    root: project.root,
    scope: project.workingFolder || ".",
    stores: [...project.mode === "local" ? [] : ["committed"], ...hasLocal ? [local] : []],
    layout: project.mode === "local" ? null : project.layout.name,
    instructions: yield* present(INSTRUCTIONS),
    spec: { source, path: path ?? null },
    surfaces: yield* present(SURFACES),
    ...yield* Effect.all({ git: checkout, profile: profileSummary, active: activeWork }, { concurrency: "unbounded" }),
  };
});

export type Brief = Effect.Success<typeof briefOnProject>;
