// Starting a command in a process group of its own, and ending all of it.
import type { CaptureRequest } from "../../services/capture.ts";
import type { Output } from "./output.ts";

const WINDOWS = Deno.build.os === "windows";
const GRACE_MS = 1000;
const STEP_MS = 20;

/** On Windows a detached process would lose its console, and `taskkill` finds a tree without a group. */
export const OWN_GROUP = { detached: !WINDOWS } as const;

export function spawn({ argv, shell, cwd, live }: CaptureRequest, { stdio }: Output): Deno.ChildProcess {
  const line = argv.join(" ");
  const [program = "", ...args] = !shell
    ? argv
    : WINDOWS
    ? [Deno.env.get("ComSpec") ?? "cmd.exe", "/d", "/s", "/c", `"${line}"`]
    : ["/bin/sh", "-c", line];
  // Deno takes a file descriptor here, though its types do not say so.
  const output = stdio as "piped";
  return new Deno.Command(program, {
    ...OWN_GROUP,
    args,
    cwd,
    // Nobody can answer a command that nobody sees, and our input may then be a protocol's.
    stdin: live === "none" ? "null" : "inherit",
    stdout: output,
    stderr: output,
    windowsRawArguments: shell,
  }).spawn();
}

/** Says whether any process of the group was left to get the signal. 0 only asks. */
export function signalGroup({ pid }: Deno.ChildProcess, signal: Deno.Signal | 0): boolean {
  try {
    if (!WINDOWS) Deno.kill(-pid, signal);
    else if (signal !== 0) new Deno.Command("taskkill", { args: ["/pid", String(pid), "/T", "/F"] }).outputSync();
    return !WINDOWS;
  } catch {
    return false;
  }
}

/** Asks the group to end, and kills what is left of it a second later. */
export async function endGroup(child: Deno.ChildProcess, signal: Deno.Signal): Promise<void> {
  signalGroup(child, signal);
  const deadline = performance.now() + GRACE_MS;
  while (signalGroup(child, 0)) {
    if (performance.now() >= deadline) return void signalGroup(child, "SIGKILL");
    await new Promise((resolve) => setTimeout(resolve, STEP_MS));
  }
}
