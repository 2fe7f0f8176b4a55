/** A set of bytes, as a table with a 1 for each member. */
export type ByteSet = Uint8Array;

const EVERY_BYTE = String.fromCharCode(...new Uint8Array(256).keys());

/** `member` is one class of characters. */
export function byteSet(member: RegExp): ByteSet {
  const set = new Uint8Array(256);
  for (const run of EVERY_BYTE.matchAll(new RegExp(`${member.source}+`, "g"))) {
    set.fill(1, run.index, run.index + run[0].length);
  }
  return set;
}

export const ALPHANUMERIC = byteSet(/[A-Za-z0-9]/);
const BLANK = byteSet(/[ \t]/);
const COLOUR_CODE = byteSet(/[0-9;:]/);

/** How far before its anchor a rule may look. */
export const LOOK_BEHIND = 64;

/** What `peek` gives past the last byte. It is in no set. */
export const END = 256;

/** A secret found. It ends at `end` or, with `rest`, after the run of such bytes from there, however long. */
export interface Secret {
  readonly end: number;
  readonly rest?: ByteSet;
}

/** A rule is tried wherever its anchor occurs. It must read a bounded number of bytes, and only through the cursor. */
export interface Rule {
  /** Three bytes or more. */
  readonly anchor: Uint8Array;
  /** The cursor is at the anchor's first byte, and the anchor may yet turn out not to be there. */
  readonly find: (cursor: Cursor) => Secret | undefined;
}

/**
 * Reads bytes for a rule, and notes whether it asked for one that has not come yet. An answer given without that
 * cannot depend on how the stream was cut, which is what makes every rule safe across reads.
 */
export class Cursor {
  starved = false;
  /** Where the secret starts, if there is one. A rule marks it before reading on, and nothing after it is shown. */
  start: number;
  readonly #anchor: number;

  constructor(readonly bytes: Uint8Array, public at: number) {
    this.#anchor = at;
    this.start = bytes.length;
  }

  mark(): void {
    this.start = this.at;
  }

  /** Answers that there is no secret here, whatever bytes are still to come. */
  dismiss(): undefined {
    this.starved = false;
    return undefined;
  }

  peek(ahead = 0): number {
    if (this.at + ahead < this.bytes.length) return this.bytes[this.at + ahead]!;
    this.starved = true;
    return END;
  }

  /** Passes up to `most` bytes of a set, and says how many. */
  skip(set: ByteSet, most: number): number {
    const from = this.at;
    while (this.at - from < most && set[this.peek()] === 1) this.at++;
    return this.at - from;
  }

  /** Passes this ASCII text if it is next. */
  take(text: string): boolean {
    for (let index = 0; index < text.length; index++) if (this.peek(index) !== text.charCodeAt(index)) return false;
    this.at += text.length;
    return true;
  }

  /** The same in either case, for text given in lower case. */
  takeAnyCase(text: string): boolean {
    for (let index = 0; index < text.length; index++) {
      const byte = this.peek(index);
      if ((byte >= 65 && byte <= 90 ? byte + 32 : byte) !== text.charCodeAt(index)) return false;
    }
    this.at += text.length;
    return true;
  }

  /** Passes ANSI colour codes and, unless told otherwise, blanks. Says whether there was a blank. */
  skipDecoration(blanks = true): boolean {
    let spaced = false;
    for (let turn = 0; turn < 8; turn++) {
      if (blanks && this.skip(BLANK, 64) > 0) spaced = true;
      if (!this.take("\x1b[")) break;
      this.skip(COLOUR_CODE, 32);
      if (!this.take("m")) this.take("K");
    }
    return spaced;
  }

  /** What was read from `from` on, a character for each byte. */
  since(from: number): string {
    return characters(this.bytes, from, this.at);
  }

  /** Up to `length` characters before the anchor. */
  before(length = LOOK_BEHIND): string {
    return characters(this.bytes, Math.max(0, this.#anchor - length), this.#anchor);
  }
}

function characters(bytes: Uint8Array, from: number, to: number): string {
  let text = "";
  for (let index = from; index < to; index++) text += String.fromCharCode(bytes[index]!);
  return text;
}

const utf8 = new TextEncoder();

export const ruleAt = (anchor: string, find: Rule["find"]): Rule => ({
  anchor: utf8.encode(anchor),
  find,
});
