import type { Captured } from "../../services/capture.ts";
import { endGroup, signalGroup } from "./group.ts";

const INTERRUPTS = Deno.build.os === "windows"
  ? { SIGINT: 2, SIGBREAK: 21 }
  : { SIGHUP: 1, SIGINT: 2, SIGQUIT: 3, SIGTERM: 15 };

const TIMED_OUT = 124;
const OVERDUE_MS = 2500;
/** A longer delay would overflow and fire at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

type Outcome = Pick<Captured, "status" | "exitCode">;

/**
 * Ends a command on a timeout or a signal. A terminal's signals do not reach the command's own group, so they are
 * passed on. It listens from before the command starts, so that no signal can leave one running.
 */
export class Supervisor {
  readonly #listeners = new Map<Deno.Signal, () => void>();
  /** Called when an interrupt has had its time and the output is still not through. */
  onOverdue = () => {};
  #overdue: ReturnType<typeof setTimeout> | undefined;
  #child: Deno.ChildProcess | undefined;
  #cut: { readonly outcome: Outcome; readonly ended: Promise<void> } | undefined;

  constructor() {
    for (const [name, number] of Object.entries(INTERRUPTS)) {
      this.#listeners.set(name as Deno.Signal, () => this.interrupt(name as Deno.Signal, number));
    }
    if (Deno.build.os !== "windows") this.#listeners.set("SIGTSTP", () => this.#suspend());
    for (const [signal, listener] of this.#listeners) Deno.addSignalListener(signal, listener);
  }

  interrupt(signal: Deno.Signal = "SIGTERM", number = 15): void {
    this.#end(signal, { status: "interrupted", exitCode: 128 + number });
    this.#overdue ??= setTimeout(() => this.onOverdue(), OVERDUE_MS);
  }

  async watch(child: Deno.ChildProcess, timeoutSeconds: number | undefined): Promise<Outcome> {
    this.#child = child;
    const timer = timeoutSeconds === undefined ? undefined : setTimeout(
      () => this.#end("SIGTERM", { status: "timed-out", exitCode: TIMED_OUT }),
      Math.min(timeoutSeconds * 1000, LONGEST_TIMER_MS),
    );
    const { code } = await child.status;
    this.#child = undefined;
    if (timer !== undefined) clearTimeout(timer);
    await this.#cut?.ended;
    return this.#cut?.outcome ?? { status: code === 0 ? "passed" : "failed", exitCode: code };
  }

  /** The first cause counts, so a signal that arrives twice is passed on once. */
  #end(signal: Deno.Signal, outcome: Outcome): void {
    if (this.#child !== undefined) this.#cut ??= { outcome, ended: endGroup(this.#child, signal) };
  }

  /** Ctrl-Z stops the command with us, and it goes on when we do. */
  #suspend(): void {
    if (this.#child !== undefined) signalGroup(this.#child, "SIGSTOP");
    Deno.kill(Deno.pid, "SIGSTOP");
    if (this.#child !== undefined) signalGroup(this.#child, "SIGCONT");
  }

  close(): void {
    if (this.#overdue !== undefined) clearTimeout(this.#overdue);
    for (const [signal, listener] of this.#listeners) Deno.removeSignalListener(signal, listener);
  }
}
