import { causeOf, Refused } from "../../domain/errors.ts";
import { OWN_GROUP, signalGroup } from "./group.ts";

const PATIENCE_SECONDS = 10;

/** The user's scanner: a filter from stdin to stdout. Only what it prints is passed on. */
export class Filter {
  readonly #child: Deno.ChildProcess;
  readonly #input: WritableStreamDefaultWriter<Uint8Array>;
  readonly #drained: Promise<void>;
  readonly #stop = new AbortController();
  #exited = false;
  #problem: string | undefined;
  /** When it last printed. A wait for our own reader is not held against it. */
  #heard = 0;

  /** Throws `Refused` if it cannot start. */
  constructor([program = "", ...args]: ReadonlyArray<string>, cwd: string, pass: (chunk: Uint8Array) => Promise<void>) {
    try {
      // Its stderr is dropped, because a scanner's report quotes what it found.
      const options = { ...OWN_GROUP, args, cwd, stdin: "piped", stdout: "piped", stderr: "null" } as const;
      this.#child = new Deno.Command(program, options).spawn();
    } catch (error) {
      throw new Refused({
        code: "scanner-not-started",
        message: `Cannot start the scanner, so the command was not run: ${causeOf(error)}`,
        hint: "Install it, or correct `scanner` in .harness/harness.toml.",
      });
    }
    this.#child.status.then(() => this.#exited = true);
    this.#input = this.#child.stdin.getWriter();
    const write = async (chunk: Uint8Array) => {
      this.#heard = Infinity;
      await pass(chunk);
      this.#heard = performance.now();
    };
    this.#drained = this.#child.stdout.pipeTo(new WritableStream({ write }), this.#stop).catch(() => {});
  }

  async write(chunk: Uint8Array): Promise<void> {
    if (this.#problem !== undefined || chunk.length === 0) return;
    await this.#patiently(this.#input.write(chunk)).catch(() => this.#problem ??= "stopped reading");
  }

  /** Ends it, so that no more of its output is waited for. */
  abandon(problem: string): void {
    this.#problem = problem;
    signalGroup(this.#child, "SIGKILL");
    this.#stop.abort();
  }

  /** Waits for the last of its output, and says what went wrong, if anything did. */
  async close(): Promise<string | undefined> {
    if (this.#exited) this.#problem ??= "stopped reading";
    const closed = this.#input.close().catch(() => {});
    const [{ code }] = await this.#patiently(Promise.all([this.#child.status, this.#drained, closed]));
    if (this.#stop.signal.aborted || code === 0) return this.#problem;
    return `exited with code ${code}`;
  }

  async #patiently<A>(work: Promise<A>): Promise<A> {
    const since = performance.now();
    const timer = setInterval(() => {
      if (performance.now() - Math.max(since, this.#heard) < PATIENCE_SECONDS * 1000) return;
      this.abandon(`did not answer for ${PATIENCE_SECONDS} seconds`);
    }, 500);
    try {
      return await work;
    } finally {
      clearInterval(timer);
    }
  }
}
