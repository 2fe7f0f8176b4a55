import * as Effect from "effect/Effect";
import { reading } from "../../domain/errors.ts";
import { findSpec } from "../../domain/spec/find.ts";
import { Git } from "../../services/git.ts";
import { Workspace } from "../../services/workspace.ts";

/** Which spec is in force. It reads no file's content, and writes nothing. */
export const specStatus = Effect.gen(function* () {
  const { project, reader } = yield* Workspace;
  const inRepository = yield* (yield* Git).inRepository;
  return yield* reading(() => findSpec(reader, project.workingFolder, inRepository));
});
