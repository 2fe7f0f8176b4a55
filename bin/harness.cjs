#!/usr/bin/env node
// The npm launcher: hands the command line to the bundle, on the Deno that was installed with it.
const { accessSync, constants } = require("node:fs");
const { bundle, findDeno, flags } = require("./runtime.cjs");

const WINDOWS = process.platform === "win32";
const SIGNALS = WINDOWS ? ["SIGINT", "SIGBREAK"] : ["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM"];
/** Most commands have ended by then, and never pay for a witness. */
const WITNESS_AFTER_MS = 250;

function cannotStart(reason) {
  console.error(`error: Cannot start Deno: ${reason}`);
  console.error("hint: Install harness again, with its optional dependencies.");
  process.exit(1);
}

/** Where this process cannot become Deno, it stays as its parent: it passes signals on and ends as Deno does. */
function runAsChild(deno, args) {
  const { spawn } = require("node:child_process");

  // Ctrl-C goes to the whole process group, so Deno has it already; `kill PID` comes here alone. Node does not say
  // which it was, but an idle `cat` in the group does: it dies of the first, and otherwise ends with its input.
  let wentToGroup;
  function postWitness() {
    const witness = spawn("/bin/cat", { stdio: ["pipe", "ignore", "ignore"] });
    const killed = new Promise((resolve) => {
      witness.on("error", () => resolve(false)).on("exit", (_code, signal) => resolve(signal !== null));
    });
    wentToGroup = () => {
      witness.stdin?.destroy();
      postWitness();
      return killed;
    };
  }

  async function relay(signal) {
    // A Windows console tells every process itself, and `kill` there would end Deno at once.
    if (!WINDOWS && !await wentToGroup?.()) child.kill(signal);
  }

  for (const signal of SIGNALS) process.on(signal, relay);
  const child = spawn(deno, args, { stdio: "inherit" });
  if (!WINDOWS) setTimeout(postWitness, WITNESS_AFTER_MS);
  child.on("error", (error) => cannotStart(error.message)).on("exit", (code, signal) => {
    if (signal !== null) {
      process.removeAllListeners(signal);
      process.kill(process.pid, signal);
    }
    process.exit(code ?? 128 + require("node:os").constants.signals[signal]);
  });
}

const deno = findDeno() ?? cannotStart("it is not installed for this system");
const args = [...flags, bundle, ...process.argv.slice(2)];
if (process.execve !== undefined && !WINDOWS) {
  try {
    // An `execve` that fails aborts Node, so the likely cause is ruled out first.
    accessSync(deno, constants.X_OK);
    process.execve(deno, [deno, ...args], process.env);
  } catch { /* The other way reports it. */ }
}
runAsChild(deno, args);
