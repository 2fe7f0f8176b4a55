#!/usr/bin/env node
// The npm launcher: hands the command line to the bundle, on the Deno that was installed with it.
const { spawnSync } = require("node:child_process");
const { bundle, findDeno, flags } = require("./runtime.cjs");

const deno = findDeno();
const result = deno && spawnSync(deno, [...flags, bundle, ...process.argv.slice(2)], { stdio: "inherit" });
if (!result || result.error) {
  console.error(`error: Cannot start Deno: ${result?.error.message ?? "it is not installed for this system"}`);
  console.error("hint: Install harness again, with its optional dependencies.");
  process.exit(1);
}
if (result.signal) process.kill(process.pid, result.signal);
process.exit(result.status ?? 1);
