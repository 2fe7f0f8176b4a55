import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import type * as Schema from "effect/Schema";
import { placeFaults, readDocument, unfenced } from "../../domain/contracts/document.ts";
import type { Fault, PlacedFault } from "../../domain/contracts/fault.ts";
import { GateRefused } from "../../domain/gate/blocker.ts";
import { Host } from "../../services/host.ts";

/** Reads a file that the user hands in. `unless` refuses it for faults that are found later, with their lines too. */
export const readInput = Effect.fnUntraced(function* <A>(file: string, schema: Schema.Decoder<A>, code: string) {
  const text = unfenced(yield* (yield* Host).readNamed(file));
  const refusal = (faults: ReadonlyArray<PlacedFault>): GateRefused =>
    new GateRefused({
      task: file,
      purpose: "accept",
      blockers: faults.map((fault) => ({ ...fault, file, fix: "Correct the file, and run the command again." })),
    });
  const read = yield* Effect.promise(() => readDocument(text, schema, code));
  if (Result.isFailure(read)) return yield* refusal(read.failure);
  const unless = (faults: ReadonlyArray<Fault>) =>
    faults.length === 0
      ? Effect.void
      : Effect.flatMap(Effect.promise(() => placeFaults(text, faults)), (placed) => Effect.fail(refusal(placed)));
  return { value: read.success, unless };
});
