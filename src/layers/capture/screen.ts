import type { CaptureRequest } from "../../services/capture.ts";

const RETRY_MS = 5;

/**
 * Shows bytes as they are. A slow reader slows the command, as in any pipeline, while signals and timers still run.
 * A reader that has gone is no error.
 */
export class Screen {
  #stream: typeof Deno.stdout | undefined;
  #giveUp = () => {};

  constructor(live: CaptureRequest["live"]) {
    this.#stream = live === "none" ? undefined : Deno[live];
  }

  /** Shows no more, and stops waiting for the reader. */
  abandon(): void {
    this.#stream = undefined;
    this.#giveUp();
  }

  show(chunk: Uint8Array): Promise<void> {
    return new Promise((resolve) => {
      this.#giveUp = resolve;
      this.#write(chunk).then(resolve);
    });
  }

  async #write(chunk: Uint8Array): Promise<void> {
    for (let done = 0; done < chunk.length && this.#stream !== undefined;) {
      try {
        done += await this.#stream.write(chunk.subarray(done));
      } catch (error) {
        // Another program may have made the stream non-blocking.
        if (error instanceof Deno.errors.WouldBlock) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        else this.#stream = undefined;
      }
    }
  }
}
