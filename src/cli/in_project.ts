import * as Effect from "effect/Effect";
import { BadUsage } from "../domain/errors.ts";
import { saveHeldCaches } from "../layers/cache/cache.ts";
import { HostLive } from "../layers/host/live.ts";
import { PersonLive } from "../layers/person.ts";
import { projectLayer, type ProjectOptions } from "../layers/project.ts";

export interface ProjectInput {
  readonly folder?: string | undefined;
  readonly target: string | undefined;
  readonly noCache?: boolean;
  readonly noLocalFiles?: boolean;
  /** Whether the process will come back to the project many times. */
  readonly stays?: boolean;
  readonly readOnly?: boolean;
  /** Reads an interrupted change as it is, since settling it would take the lock. */
  readonly neverWaits?: boolean;
}

const targetOf = ({ folder, target }: ProjectInput): Effect.Effect<string | undefined, BadUsage> =>
  folder === undefined || target === undefined ? Effect.succeed(target ?? folder) : Effect.fail(
    new BadUsage({ message: `"${folder}" is one argument too many`, hint: "--target names the project already." }),
  );

/** Gives a command the services of the project that its command line names. */
export const inProject = (
  { folder, target, noCache, noLocalFiles, readOnly, stays, neverWaits }: ProjectInput,
  orElse?: ProjectOptions["orElse"],
) =>
<A, E, R>(command: Effect.Effect<A, E, R>) =>
  Effect.gen(function* () {
    const named = yield* targetOf({ folder, target });
    const cache = !noCache && !readOnly && (stays ? "held" : true);
    return yield* Effect.provide(
      command,
      projectLayer({ target: named, cache, orElse, noLocalFiles, readOnly: readOnly || neverWaits }),
    );
  });

/** The same for the project as a branch that is to be merged into `since`. */
export const onBranch = (input: ProjectInput, since: string) => <A, E, R>(command: Effect.Effect<A, E, R>) =>
  Effect.gen(function* () {
    const options = { target: yield* targetOf(input), noLocalFiles: input.noLocalFiles };
    const { branchLayer } = yield* Effect.promise(() => import("../layers/ci/branch.ts"));
    return yield* Effect.provide(command, branchLayer(options, since));
  });

/** A process that stays holds its caches in memory until it runs this. */
export const saveCaches = Effect.sync(saveHeldCaches);

/** For what a command does outside a project, or before it knows which. */
export const onHost = Effect.provide([HostLive, PersonLive]);

/** With the task left out, a lone `.` is the project. */
export function taskAndProject<Input extends ProjectInput & { readonly task: string | undefined }>(
  input: Input,
): Input {
  const isProject = input.folder === undefined && /^\.\.?\/?$/.test(input.task ?? "");
  return isProject ? { ...input, task: undefined, folder: input.task } : input;
}
