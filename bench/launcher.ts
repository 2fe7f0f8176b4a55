import { createRequire } from "node:module";
import type { Argv, Machine } from "./machine.ts";

/** The launcher as npm's install script leaves it. */
export function installLauncher(machine: Machine): Argv {
  const shortcut: { writeShortcut: (path: string) => void } = createRequire(import.meta.url)("../bin/shortcut.cjs");
  const path = `${machine.scratch}/harness.cjs`;
  shortcut.writeShortcut(path);
  return [path];
}
