import { type ByteSet, Cursor, LOOK_BEHIND } from "./cursor.ts";
import { mayStartAt, type Rules } from "./rules.ts";

export const REDACTED = "[REDACTED]";
const MARKER = new TextEncoder().encode(REDACTED);

interface Span {
  readonly anchor: number;
  readonly start: number;
  readonly end: number;
  readonly rest: ByteSet | undefined;
}

/** Bytes in a store that is used again and again, since a gigabyte of fresh ones would outrun the collector. */
class Store {
  #bytes = new Uint8Array(256);
  length = 0;

  get content(): Uint8Array {
    return this.#bytes.subarray(0, this.length);
  }

  add(more: Uint8Array): void {
    if (this.length + more.length > this.#bytes.length) {
      const kept = this.content;
      this.#bytes = new Uint8Array(2 * (this.length + more.length));
      this.#bytes.set(kept);
    }
    this.#bytes.set(more, this.length);
    this.length += more.length;
  }

  drop(count: number): void {
    this.#bytes.copyWithin(0, count, this.length);
    this.length -= count;
  }
}

/**
 * Replaces the secrets in a stream of bytes. The result does not depend on how the stream is cut, and a byte is held
 * back only while it may be part of a secret. Secrets that touch or overlap become one marker.
 */
export class Redactor {
  /** How many markers were written. */
  count = 0;
  readonly #input = new Store();
  readonly #output = new Store();
  // Places in the input: the first anchor still undecided, the first byte not passed on, and the last secret's end.
  #undecided = 0;
  #passed = 0;
  #hidden = -1;
  /** What would continue the secrets that reach the end of the input. */
  #open: ReadonlySet<ByteSet> = new Set();

  constructor(private readonly rules: Rules) {}

  /** What can be shown now. The bytes are valid until the next call. `last` ends the stream and gives up the rest. */
  push(chunk: Uint8Array, last = false): Uint8Array {
    const seam = this.#input.length;
    this.#input.add(chunk);
    this.#output.length = 0;
    const bytes = this.#input.content;
    const { spans, held } = this.#search(bytes, seam, last);
    const open = new Set<ByteSet>();
    for (const { anchor, start, end, rest } of spans.sort((a, b) => a.start - b.start)) {
      if (start >= held) {
        this.#undecided = Math.min(this.#undecided, anchor);
        continue;
      }
      if (start > this.#hidden) {
        this.#output.add(bytes.subarray(this.#passed, start));
        this.#output.add(MARKER);
        this.count++;
      }
      this.#hidden = Math.max(this.#hidden, end);
      this.#passed = Math.max(this.#passed, end);
      if (rest !== undefined && end === bytes.length) open.add(rest);
    }
    this.#open = open;
    this.#output.add(bytes.subarray(this.#passed, held));
    this.#passed = Math.max(this.#passed, held);
    this.#forget(Math.max(0, this.#undecided - LOOK_BEHIND));
    return this.#output.content;
  }

  /** The secrets that are certain, and where the first that is not yet certain would start. */
  #search(bytes: Uint8Array, seam: number, last: boolean): { spans: Array<Span>; held: number } {
    const runEnd = runs(bytes);
    const spans = [...this.#open].map((rest): Span => ({ anchor: 0, start: -1, end: runEnd(rest, seam), rest }));
    let held = bytes.length;
    const from = this.#undecided;
    this.#undecided = bytes.length;
    for (let at = this.rules.next(bytes, from); at < bytes.length; at = this.rules.next(bytes, at + 1)) {
      for (const rule of this.rules.at(bytes, at)) {
        if (!mayStartAt(rule, bytes, at)) continue;
        const cursor = new Cursor(bytes, at);
        const secret = rule.find(cursor);
        if (cursor.starved && !last) {
          held = Math.min(held, cursor.start);
          this.#undecided = Math.min(this.#undecided, at);
        } else if (secret !== undefined) {
          const { end, rest } = secret;
          spans.push({ anchor: at, start: cursor.start, end: rest === undefined ? end : runEnd(rest, end), rest });
        }
      }
    }
    return { spans, held };
  }

  #forget(count: number): void {
    this.#input.drop(count);
    this.#undecided -= count;
    this.#passed -= count;
    this.#hidden = Math.max(-1, this.#hidden - count);
  }
}

/** Finds where a run of a set's bytes ends. It remembers, so that `token=token=…` is not read over and over. */
function runs(bytes: Uint8Array): (set: ByteSet, from: number) => number {
  const known = new Map<ByteSet, { from: number; end: number }>();
  return (set, from) => {
    const run = known.get(set);
    if (run !== undefined && run.from <= from && from <= run.end) return run.end;
    let end = from;
    while (end < bytes.length && set[bytes[end]!] === 1) end++;
    known.set(set, { from, end });
    return end;
  };
}
