/// <reference lib="deno.worker" />
// Takes a seed, and tries every parser with it. It names each before it begins, and ends with a tally or an error.
import { tryDamaged, tryGrowing } from "./fuzz.ts";
import { projectTargets } from "./project_targets.ts";
import { TEXT_TARGETS } from "./targets.ts";

const DAMAGED_PER_SEED = 8;
const targets = [...TEXT_TARGETS, ...await projectTargets()];

self.onmessage = async ({ data: seed }: MessageEvent<number>) => {
  try {
    for (const [index, target] of targets.entries()) {
      self.postMessage(target.name);
      const first = (seed * targets.length + index) * DAMAGED_PER_SEED;
      for (let next = 0; next < DAMAGED_PER_SEED; next++) await tryDamaged(target, first + next);
      await tryGrowing(target, first);
    }
    self.postMessage(new Map([["damaged texts", targets.length * DAMAGED_PER_SEED], ["long texts", targets.length]]));
  } catch (error) {
    const { message, cause } = error as Error;
    self.postMessage(new Error(`Seed ${seed}: ${message}\n${cause instanceof Error ? cause.stack : ""}`));
  }
};
self.postMessage("ready");
