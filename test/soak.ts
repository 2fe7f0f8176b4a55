// The long form of the model test and of the fuzzers: one seed after another, until the time is up or one fails.
import { parseArgs } from "node:util";
import { playSequence } from "./model/sequence.ts";

const ROUNDS = 40;
const HANG_SECONDS = 120;

/** Plays one seed, and counts what happened. */
type Play = (seed: number) => Promise<ReadonlyMap<string, number>>;

/** The parsers run in a thread of their own, so that one which never returns can be named. */
function fuzzer(): Play {
  const worker = new Worker(import.meta.resolve("./fuzz/worker.ts"), { type: "module" });
  const ready = new Promise((resolve) => worker.onmessage = resolve);
  return async (seed) => {
    await ready;
    const { promise, resolve, reject } = Promise.withResolvers<ReadonlyMap<string, number>>();
    let timer: ReturnType<typeof setTimeout> | undefined;
    worker.onmessage = ({ data }) => {
      clearTimeout(timer);
      if (data instanceof Map) resolve(data);
      else if (data instanceof Error) reject(data);
      else timer = setTimeout(() => reject(new Error(`Seed ${seed}: ${data} hangs`)), HANG_SECONDS * 1000);
    };
    worker.postMessage(seed);
    return promise;
  };
}

const { positionals: [kind], values } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  strict: false,
  options: { minutes: { type: "string" }, seed: { type: "string" } },
});
const { minutes = 10, seed: first = Date.now() % 1e9, ...unknown } = values;
if (!["model", "fuzz"].includes(kind!) || !(+minutes >= 0) || !Number.isInteger(+first) || Object.keys(unknown)[0]) {
  console.error("Usage: npm run soak -- model|fuzz [--minutes N] [--seed N]");
  Deno.exit(2);
}

const play: Play = kind === "model" ? (seed) => playSequence(seed, ROUNDS) : fuzzer();
let end = Date.now() + +minutes * 60_000;
// A sequence that is cut short would leave its disk mounted.
if (kind === "model") Deno.addSignalListener("SIGINT", () => end = 0);
const total = new Map<string, number>();
let seed = +first;
console.log(`From seed ${seed}, for ${minutes} minutes`);
try {
  do for (const [key, count] of await play(seed++)) total.set(key, (total.get(key) ?? 0) + count); while (
    Date.now() < end
  );
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  Deno.exit(1);
}
for (const [key, count] of [...total].sort()) console.log(`${String(count).padStart(8)}  ${key}`);
console.log(`Seeds ${first} to ${seed - 1} passed`);
Deno.exit(0);
