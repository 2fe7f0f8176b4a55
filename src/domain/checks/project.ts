// The validators that judge a project as a whole.
import {
  CAPABILITY_NAMES,
  CAPABILITY_STATES,
  capabilityOf,
  type CapabilityStanding,
  filesRequiredBy,
} from "../project/capabilities.ts";
import { type Layout, LOCAL_FOLDER } from "../project/layout.ts";
import type { Project } from "../project/project.ts";
import type { Reader } from "../project/reader.ts";
import type { Level, Problem } from "./diagnostic.ts";
import { orUnreadable } from "./unreadable.ts";

export const PROFILES = ["target-project", "private-harness", "source-package"] as const;
export type Profile = typeof PROFILES[number];

export function checkCapabilities(
  project: Project,
  capabilities: ReadonlyArray<CapabilityStanding>,
  reader: Reader,
): Array<Problem> {
  const { layout, mode, unreadable } = project;
  const problems = orUnreadable(() => {
    if (unreadable) throw unreadable;
    return [];
  });
  const add = (level: Level, code: string, message: string, fix: string, file = layout.manifest): number =>
    problems.push({ code, level, file, line: 0, message, fix });

  if (mode === "legacy-compat") {
    const fix = "harness add-capability safe-adoption";
    add("warning", "legacy-compat", "The project declares no capabilities, so format gaps are only warnings", fix);
  }
  for (const { name, state, detectedBy, missingDependency } of capabilities) {
    const declare = `harness add-capability ${name}`;
    if (detectedBy !== undefined) {
      if (mode !== "declared-capability") continue;
      add("warning", "capability-undeclared", `${name} is in use and not declared`, declare, detectedBy);
      continue;
    }
    const known = capabilityOf(name);
    if (known === undefined) {
      add("failure", "capability-unknown", `"${name}" is no capability`, `Use ${CAPABILITY_NAMES.join(", ")}.`);
    }
    if (!CAPABILITY_STATES.includes(state)) {
      add(
        "failure",
        "capability-state-invalid",
        `${name} has the state "${state}"`,
        `Use ${CAPABILITY_STATES.join(", ")}.`,
      );
    }
    if (missingDependency !== undefined) {
      add("failure", "capability-dependency-missing", `${name} needs ${missingDependency}`, declare);
    }
    for (const file of filesRequiredBy(layout, known).filter((file) => reader.kind(file) === undefined)) {
      add("failure", "capability-file-missing", `${name} needs this file`, declare, file);
    }
  }
  return problems;
}

/** Those that a v1 project lacks of its entry points and global tables. */
export const missingLegacyDocuments = ({ ledger, closeoutTable }: Layout, reader: Reader): Array<string> =>
  closeoutTable === undefined
    ? []
    : ["AGENTS.md", "CLAUDE.md", ledger, closeoutTable].filter((file) => !reader.kind(file));

/** A project that is still adopting the format must at least have those. */
export function checkLegacyDocuments({ layout, adopting }: Project, reader: Reader): Array<Problem> {
  const missing = adopting ? missingLegacyDocuments(layout, reader) : [];
  return missing[0] === undefined ? [] : [{
    code: "legacy-documents-missing",
    level: "contract",
    file: missing[0],
    line: 0,
    message: `The project lacks ${missing.join(", ")}`,
    fix: "harness add-capability safe-adoption",
  }];
}

export const checkWorkTree = (changed: number): Array<Problem> =>
  changed === 0 ? [] : [{
    code: "dirty-state",
    level: "warning",
    file: ".",
    line: 0,
    message: `${changed} uncommitted ${changed === 1 ? "path" : "paths"}`,
    fix: "Commit your work when it is ready. See: git status",
  }];

const PRIVATE_OR_GENERATED = new RegExp(
  `(?:^|/)(?:\\.harness-private|\\${LOCAL_FOLDER}|\\.harness/locks|tmp/harness-dashboard[^/]*)(?=/|$)|^harness-dashboard\\.html$`,
);

/** A repository that is published must not track a private harness or what the tool generates. */
export const checkSourcePackage = (tracked: ReadonlyArray<string>): Array<Problem> =>
  [
    ...new Set(tracked.flatMap((path) => {
      const found = PRIVATE_OR_GENERATED.exec(path);
      return found === null ? [] : [path.slice(0, found.index + found[0].length)];
    })),
  ].map((file) => ({
    code: "private-file-tracked",
    level: "failure",
    file,
    line: 0,
    message: "Git tracks this, and it is private or generated",
    fix: "Run git rm -r --cached on it, and add it to .gitignore.",
  }));
