import { GitFailed } from "../../domain/errors.ts";

const PATIENCE_MS = 2000;
const PAUSE_MS = 20;
const LOCKED = "git-busy";

export const lockHeld = (file: string): GitFailed =>
  new GitFailed({
    code: LOCKED,
    message: `Another Git process holds ${file}`,
    hint: `Let it finish. If none is running, delete ${file} and try again.`,
  });

const isLockHeld = (error: unknown): boolean => error instanceof GitFailed && error.code === LOCKED;

/** Repeats `attempt` while it meets a lock: an editor's, or that of a killed run's child that is still finishing. */
export async function outwaitingLocks<A>(attempt: () => A | Promise<A>): Promise<A> {
  for (const started = performance.now();;) {
    try {
      return await attempt();
    } catch (error) {
      if (!isLockHeld(error) || performance.now() - started >= PATIENCE_MS) throw error;
    }
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
  }
}
