import type { Repo } from "../support/repo.ts";

export const SHELF = ".coding-agent-harness/presets";
export const TASKS = "docs/09-PLANNING/TASKS";
/** A dated name is taken as it is, so the folder is known. */
export const NAME = "2026-01-05-job";
export const TASK = `${TASKS}/${NAME}`;

/** In the older dialect, which leaves its placeholders unquoted. */
export const manifest = (rest = "", id = "demo"): string =>
  `id: ${id}
version: 1
compatibleBudgets: [simple, standard]
writeScopes:
  tasks:
    path: {{paths.tasksRoot}}/**
  out:
    path: out/**
audit:
  manifestRequired: true
${rest}`;

export const entrypoint = (name: string, more = ""): string =>
  `  ${name}:\n    type: script\n    command: ${name}.mjs\n    writes: [{{paths.tasksRoot}}/**, out/**]\n${more}`;

export const script = (body: string): string =>
  `import fs from "node:fs";
const context = JSON.parse(fs.readFileSync(process.env.HARNESS_PRESET_CONTEXT, "utf8"));
const put = (path, text) => fs.appendFileSync(context.targetRoot + "/" + path, text);
${body}
`;

export function writePreset(repo: Repo, files: Readonly<Record<string, string>>, folder = `${SHELF}/demo`): void {
  for (const [path, text] of Object.entries(files)) repo.write(`${folder}/${path}`, text);
}

/** What a refused command must leave as it was. */
export const stateOf = (repo: Repo): Promise<string> =>
  repo.sh("git rev-parse HEAD; git status --porcelain -uall; git diff");
