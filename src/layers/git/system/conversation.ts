import { concat, decode, encode } from "../bytes.ts";
import { failure, type Runner } from "./runner.ts";

const NEWLINE = 10;

/** A batch command that answers each line as it comes, so that one process serves questions that depend on answers. */
export class Conversation implements AsyncDisposable {
  readonly #args: ReadonlyArray<string>;
  readonly #child: Deno.ChildProcess;
  readonly #input: WritableStreamDefaultWriter<Uint8Array>;
  readonly #output: ReadableStreamDefaultReader<Uint8Array>;
  #unread: Uint8Array = new Uint8Array();
  #turn: Promise<unknown> = Promise.resolve();
  readonly #complaints: Promise<string>;

  constructor(git: Runner, args: ReadonlyArray<string>) {
    this.#args = args;
    this.#child = git.spawn(args, { input: "" });
    this.#input = this.#child.stdin.getWriter();
    this.#output = this.#child.stdout.getReader();
    this.#complaints = Array.fromAsync(this.#child.stderr).then((chunks) => decode(concat(chunks)));
  }

  /** The line that answers `question`, and the body after it if `bodySize` finds that the line announces one. */
  ask(question: string, bodySize?: (line: string) => number | undefined): Promise<{ line: string; body?: Uint8Array }> {
    this.#input.write(encode(`${question}\n`)).catch(() => {}); // The missing answer reports it.
    const answer = this.#turn.then(async () => {
      while (!this.#unread.includes(NEWLINE)) await this.#fill(this.#unread.length + 1);
      const line = decode(await this.#take(this.#unread.indexOf(NEWLINE)));
      const size = bodySize?.(line);
      return size === undefined ? { line } : { line, body: await this.#take(size) };
    });
    this.#turn = answer;
    return answer;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.allSettled([this.#turn]);
    await Promise.allSettled([this.#input.close(), this.#output.cancel(), this.#complaints, this.#child.status]);
  }

  /** Takes `size` bytes and the newline that ends them. */
  async #take(size: number): Promise<Uint8Array> {
    if (this.#unread.length <= size) await this.#fill(size + 1);
    const taken = this.#unread.subarray(0, size);
    this.#unread = this.#unread.subarray(size + 1);
    return taken;
  }

  async #fill(size: number): Promise<void> {
    const chunks = [this.#unread];
    for (let have = this.#unread.length; have < size;) {
      const { value } = await this.#output.read();
      if (value === undefined) throw failure(this.#args, await this.#complaints);
      chunks.push(value);
      have += value.length;
    }
    this.#unread = concat(chunks);
  }
}

interface GitObject {
  readonly type?: string;
  readonly body?: Uint8Array;
}

const HEADER = /^[0-9a-f]+ (blob|tree|commit|tag) (\d+)$/;

function sizeIn(line: string): number | undefined {
  const size = HEADER.exec(line)?.[2];
  return size === undefined ? undefined : Number(size);
}

/** Asks `cat-file --batch` for an object. */
export async function readObject(batch: Conversation, name: string): Promise<GitObject> {
  const { line, body } = await batch.ask(name, sizeIn);
  return { type: HEADER.exec(line)?.[1], body };
}

/** The answers of a `cat-file --batch` that was asked everything at once. */
export function* objectsIn(output: Uint8Array): Generator<GitObject> {
  for (let at = 0, end; (end = output.indexOf(NEWLINE, at)) >= 0;) {
    const line = decode(output.subarray(at, end));
    const size = sizeIn(line);
    at = end + 1;
    yield size === undefined ? {} : { type: HEADER.exec(line)?.[1], body: output.subarray(at, at += size) };
    if (size !== undefined) at++;
  }
}
