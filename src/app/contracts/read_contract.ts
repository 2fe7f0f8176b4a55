import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import { placeFaults, readDocument } from "../../domain/contracts/document.ts";
import { Contract } from "../../domain/contracts/schema.ts";
import { faultsIn } from "../../domain/contracts/soundness.ts";
import type { Level } from "../../domain/risk/levels.ts";
import { FILE } from "../../domain/tasks/files.ts";
import { repositoryPaths } from "./repository_paths.ts";

/** A contract, if it fits its schema, and all that is wrong with it. */
export const readContract = Effect.fnUntraced(function* (text: string, level: Level) {
  const { isFile } = yield* repositoryPaths;
  const read = yield* Effect.promise(() => readDocument(text, Contract, "contract-invalid"));
  const known = new Map<string, boolean>();
  const isKnownFile = (path: string): boolean => known.getOrInsertComputed(path, isFile);
  const faults = Result.isFailure(read)
    ? read.failure
    : yield* Effect.promise(() => placeFaults(text, faultsIn(read.success, level, isKnownFile)));
  return {
    contract: Result.getOrUndefined(read),
    faults: faults.map((fault) => ({
      ...fault,
      file: FILE.contract,
      fix: "Correct that in the contract. To check it: harness contract check",
    })),
  };
});
