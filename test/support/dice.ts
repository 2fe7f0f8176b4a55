/** Random choices that are the same for the same seed. */
export class Dice {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed, 0x85ebca6b);
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    let mixed = this.#state = (this.#state + 0x9e3779b9) | 0;
    mixed = Math.imul(mixed ^ (mixed >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  chance(likelihood: number): boolean {
    return this.fraction() < likelihood;
  }

  pick<A>(choices: ReadonlyArray<A>): A {
    return choices[this.below(choices.length)]!;
  }

  /** From one to `most` of something. */
  some<A>(most: number, make: () => A): Array<A> {
    return Array.from({ length: 1 + this.below(most) }, make);
  }
}
