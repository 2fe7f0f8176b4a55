import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import { placeFaults, readDocument } from "../../domain/contracts/document.ts";
import type { Fault, PlacedFault } from "../../domain/contracts/fault.ts";
import { Contract } from "../../domain/contracts/schema.ts";
import { faultsIn, unwrittenIn } from "../../domain/contracts/soundness.ts";
import type { Level } from "../../domain/risk/levels.ts";
import { FILE } from "../../domain/tasks/files.ts";
import { repositoryPaths } from "./repository_paths.ts";

const withFix = (faults: ReadonlyArray<PlacedFault>, fix: string) =>
  faults.map((fault) => ({ ...fault, file: FILE.contract, fix }));

/** A contract, if it fits its schema, and all that is wrong with it. */
export const readContract = Effect.fnUntraced(function* (text: string, level: Level) {
  const { isFile } = yield* repositoryPaths;
  const read = yield* Effect.promise(() => readDocument(text, Contract, "contract-invalid"));
  const contract = Result.getOrUndefined(read);
  const placed = (faults: ReadonlyArray<Fault>) => Effect.promise(() => placeFaults(text, faults));
  const faults = Result.isFailure(read) ? read.failure : yield* placed(faultsIn(read.success, level));
  const unwritten = contract ? yield* placed(unwrittenIn(contract, level, isFile)) : [];
  return {
    contract,
    faults: withFix(faults, "Correct that in the contract. To check it: harness contract check"),
    unwritten: withFix(unwritten, "Write that test or, if the path is wrong, correct it in the contract."),
  };
});
