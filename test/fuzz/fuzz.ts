// One case of a fuzzer. Its number gives the sample, and what is done to it.
import { threadCpuUsage } from "node:process";
import { BadUsage, Refused, Unreadable } from "../../src/domain/errors.ts";
import { Dice } from "../support/dice.ts";
import type { Generator } from "./generate.ts";
import { mutate, pump } from "./mutate.ts";

export interface Target {
  readonly name: string;
  readonly samples: ReadonlyArray<string>;
  readonly generate?: Generator | undefined;
  /** May throw one of our own errors, and nothing else. */
  readonly read: (text: string) => unknown;
}

async function attempt({ name, read }: Target, text: string, seed: number, shown?: string): Promise<void> {
  try {
    await read(text);
  } catch (cause) {
    if (cause instanceof Unreadable || cause instanceof Refused || cause instanceof BadUsage) return;
    throw new Error(`Case ${seed}: ${name} crashes with ${cause} on\n${shown ?? JSON.stringify(text)}`, { cause });
  }
}

export function tryDamaged(target: Target, seed: number): Promise<void> {
  const dice = new Dice(seed);
  const sample = dice.pick(target.samples);
  const built = dice.chance(0.4) ? target.generate?.(dice, sample) : undefined;
  return attempt(target, built !== undefined && dice.chance(0.7) ? built : mutate(dice, built ?? sample), seed);
}

function pumpFor(target: Target, seed: number) {
  const dice = new Dice(seed);
  return pump(dice, dice.pick(target.samples));
}

/** Great depth and length can overflow the stack. */
export function tryLong(target: Target, seed: number, size: number): Promise<void> {
  const { to, description } = pumpFor(target, seed);
  return attempt(target, to(size), seed, `${size} characters of ${description}`);
}

const SMALL = 4000;
/** Eight times the input takes 8 times as long if the time is linear, and 64 times if it is quadratic. */
const MOST_GROWTH = 24;
/** The clock may tick only every 10 milliseconds, so a shorter time counts as this. */
const LEAST_MILLISECONDS = 4;

/** Processor time, so that a busy machine does not matter. */
async function timeOf(target: Target, seed: number, size: number): Promise<number> {
  const before = threadCpuUsage();
  await tryLong(target, seed, size);
  const { user, system } = threadCpuUsage(before);
  return (user + system) / 1000;
}

/** Fails if the time grows faster than the input, three times over. The sizes differ, since results are remembered. */
export async function tryGrowing(target: Target, seed: number): Promise<void> {
  let times = "";
  for (const size of [SMALL, SMALL + 500, 2 * SMALL]) {
    const large = await timeOf(target, seed, 8 * size);
    if (large < MOST_GROWTH * LEAST_MILLISECONDS) return;
    const small = await timeOf(target, seed, size);
    if (large < MOST_GROWTH * small) return;
    times = `${Math.round(small)} ms for ${size} characters, and ${Math.round(large)} ms for ${8 * size}`;
  }
  throw new Error(`Case ${seed}: ${target.name} takes ${times}, of ${pumpFor(target, seed).description}`);
}
