// A Worker never ends by itself, so the guest has to see when the work that a script did not await is over.
import process from "node:process";

interface Core {
  setLeakTracingEnabled(enabled: boolean): void;
  getAllLeakTraces(): ReadonlyMap<number, unknown>;
  setPromiseHooks(onCreate: () => void): void;
}

const ASYNC_OPERATION = 0;
/** One look can fall between the end of an operation and the callback that starts the next. */
const QUIET_LOOKS = 3;

// Node's list of active resources leaves out hashing and open files; the record behind Deno's test sanitizer has them.
const { core } = Reflect.get(Deno, Reflect.get(Deno, "internal")) as { core: Core };
const { queueMicrotask, setTimeout } = globalThis;

/** Starts to record operations, once the Worker is in its endless wait for messages. */
export async function watchWork(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, 1));
  core.setLeakTracingEnabled(true);
}

/** For the load hook: as soon as it returns, Deno starts to wait for the next module, and that is no work. */
export function overlookNextOperation(): void {
  core.setLeakTracingEnabled(false);
  queueMicrotask(() => core.setLeakTracingEnabled(true));
}

export function whenIdle(then: () => void): void {
  let quiet = 0;
  core.setPromiseHooks(() => void (quiet = 0));
  const look = (): void => {
    // This very timer is among the resources.
    const isBusy = process.getActiveResourcesInfo().length > 1 || core.getAllLeakTraces().has(ASYNC_OPERATION);
    quiet = isBusy ? 0 : quiet + 1;
    if (quiet < QUIET_LOOKS) setTimeout(look, 1);
    else then();
  };
  setTimeout(look, 1);
}
