import { cpSync, existsSync } from "node:fs";
import { dirname, relative } from "node:path";
import { lstat } from "../src/layers/files.ts";
import { BenchError, type Machine } from "./machine.ts";

/** Copies a project with its repository, since some scenarios write. Answers with the project's folder in the copy. */
export function copyProject(machine: Machine, typed: string): string {
  if (!existsSync(typed)) throw new BenchError(`There is no folder ${typed}`);
  const project = Deno.realPathSync(typed);
  let top = project;
  while (!existsSync(`${top}/.git`) && dirname(top) !== top) top = dirname(top);
  const git = lstat(`${top}/.git`);
  if (git === undefined) top = project;
  else if (!git.isDirectory || /^\s*worktree\s*=/im.test(Deno.readTextFileSync(`${top}/.git/config`))) {
    throw new BenchError(`A copy of ${top} would still write to its repository. Clone it, and name the clone.`);
  }
  const copy = machine.folder();
  cpSync(top, copy, { recursive: true, verbatimSymlinks: true });
  return `${copy}/${relative(top, project)}`;
}
