import * as Context from "effect/Context";
import type { Project } from "../domain/project/project.ts";
import type { Reader } from "../domain/project/reader.ts";

/** The project that a command works on, and its files. */
export class Workspace extends Context.Service<Workspace, {
  readonly project: Project;
  readonly reader: Reader;
}>()("harness/Workspace") {}
