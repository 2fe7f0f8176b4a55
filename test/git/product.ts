import assert from "node:assert/strict";
import { layoutV1 } from "../../src/domain/project/layout.ts";
import type { Snapshot } from "../../src/domain/proof/snapshot.ts";
import { diskReader } from "../../src/layers/disk.ts";
import { makeProduct } from "../../src/layers/product/live.ts";
import { run, type Sandbox } from "./sandbox.ts";

export const productOf = (box: Sandbox, git = box.git) =>
  makeProduct({ git, layout: layoutV1, reader: diskReader(box.root), localFolder: `${box.root}/.harness-local` });

/** The product once `script` has run. */
export async function after(box: Sandbox, script = "", alsoOwned: ReadonlyArray<string> = []): Promise<Snapshot> {
  if (script !== "") await box.sh(script);
  const snapshot = await run(productOf(box).snapshot(alsoOwned));
  assert(snapshot !== undefined, "not in a repository");
  return snapshot;
}
