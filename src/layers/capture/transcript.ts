import type { WriteFailed } from "../../domain/errors.ts";
import { cannotWrite } from "../faults.ts";
import { ifPresent } from "../files.ts";

const NEWLINE = 10;

/** A run's log file: the start of the output, then a line for each thing that cut it short. */
export class Transcript {
  bytes = 0;
  truncated = false;
  readonly #file: Deno.FsFile;
  #lastByte = NEWLINE;
  #failure: WriteFailed | undefined;

  /** Throws `WriteFailed`. A `limit` of 0 is none. */
  constructor(private readonly path: string, private readonly limit: number) {
    try {
      Deno.mkdirSync(path.replace(/[^\\/]*$/, ""), { recursive: true });
      // A file that is there would keep its mode, and a link would be followed.
      ifPresent(() => Deno.removeSync(path));
      this.#file = Deno.openSync(path, { write: true, createNew: true, mode: 0o600 });
    } catch (error) {
      throw cannotWrite(path, error);
    }
  }

  write(chunk: Uint8Array): void {
    if (this.truncated) return;
    let room = this.limit - this.bytes;
    if (this.limit === 0 || chunk.length <= room) return this.#append(chunk);
    // A UTF-8 character is not cut in two.
    for (let back = 0; back < 3 && room > 0 && (chunk[room]! & 0xc0) === 0x80; back++) room--;
    this.#append(chunk.subarray(0, room));
    this.truncated = true;
    this.note(`output truncated at ${this.limit} bytes`);
  }

  note(text: string): void {
    this.#append(new TextEncoder().encode(`${this.#lastByte === NEWLINE ? "" : "\n"}[harness: ${text}]\n`));
  }

  /** A full disk does not stop the command. It is reported here, and the torn file is removed. */
  close(): WriteFailed | undefined {
    this.#file.close();
    if (this.#failure !== undefined) ifPresent(() => Deno.removeSync(this.path));
    return this.#failure;
  }

  #append(chunk: Uint8Array): void {
    if (this.#failure !== undefined) return;
    try {
      for (let done = 0; done < chunk.length;) done += this.#file.writeSync(chunk.subarray(done));
      this.bytes += chunk.length;
      this.#lastByte = chunk.at(-1) ?? this.#lastByte;
    } catch (error) {
      this.#failure = cannotWrite(this.path, error);
    }
  }
}
