// The program under test: `HARNESS_BIN` when that is set, or else the bundle on this Deno.
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const runtime: { bundle: string; flags: Array<string> } = createRequire(import.meta.url)("../../bin/runtime.cjs");

/** A path in this repository. */
export const sourcePath = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** The bundle, with more flags for Deno itself. */
export const bundleWith = (...flags: Array<string>): Array<string> => [
  Deno.execPath(),
  ...runtime.flags,
  ...flags,
  runtime.bundle,
];

const chosen = Deno.env.get("HARNESS_BIN");
export const EXECUTABLE: ReadonlyArray<string> = chosen ? [Deno.realPathSync(chosen)] : bundleWith();

/** One for all tests, so that the bundle is compiled once. */
export const DENO_DIR = sourcePath("node_modules/.cache/harness-tests");
