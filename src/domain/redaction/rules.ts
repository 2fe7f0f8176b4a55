import type { Rule } from "./cursor.ts";
import { environmentRules } from "./environment.ts";
import { keyedRules } from "./keyed.ts";
import { shapedRules } from "./shaped.ts";

/** Takes one more byte into a hash of the last three, which is the same in upper and lower case. */
const roll = (hash: number, byte: number): number => ((hash << 5) ^ (byte & 31)) & 0x7fff;

const hashAt = (bytes: Uint8Array, at: number): number =>
  roll(roll(roll(0, bytes[at]!), bytes[at + 1]!), bytes[at + 2]!);

/** Every rule, indexed by the first bytes of its anchor, so that most bytes of a stream cost one look-up. */
export class Rules {
  readonly #all: ReadonlyArray<Rule>;
  readonly #byHash: ReadonlyMap<number, ReadonlyArray<Rule>>;
  readonly #used = new Uint8Array(0x8000);

  constructor(environment: Readonly<Record<string, string>>) {
    this.#all = [...keyedRules, ...shapedRules, ...environmentRules(environment)];
    this.#byHash = Map.groupBy(this.#all, ({ anchor }) => hashAt(anchor, 0));
    for (const hash of this.#byHash.keys()) this.#used[hash] = 1;
  }

  /** The next place from `from` on where an anchor may start. The last two bytes may start any. */
  next(bytes: Uint8Array, from: number): number {
    const used = this.#used;
    const length = bytes.length;
    if (from + 2 >= length) return from;
    let hash = roll(roll(0, bytes[from]!), bytes[from + 1]!);
    for (let at = from + 2; at < length; at++) {
      hash = roll(hash, bytes[at]!);
      if (used[hash] === 1) return at - 2;
    }
    return length - 2;
  }

  /** The rules to try at such a place. */
  at(bytes: Uint8Array, at: number): ReadonlyArray<Rule> {
    return at + 2 < bytes.length ? this.#byHash.get(hashAt(bytes, at)) ?? [] : this.#all;
  }
}

/** A quick test, blind to case, that spares most rules their turn. */
export function mayStartAt({ anchor }: Rule, bytes: Uint8Array, at: number): boolean {
  const length = Math.min(anchor.length, bytes.length - at, 12);
  for (let index = 0; index < length; index++) if (((anchor[index]! ^ bytes[at + index]!) & ~32) !== 0) return false;
  return true;
}
