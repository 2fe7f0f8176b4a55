// Run by npm once the package is installed. Starting Node takes a third of a small command's time, so outside Windows
// the launcher is given a first line that /bin/sh runs and Node passes over, and which goes straight to Deno.
const { existsSync, readFileSync, renameSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { platform } = require("node:process");
const { bundle, findDeno, flags } = require("./runtime.cjs");

const launcher = join(__dirname, "harness.cjs");
const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/** Writes the launcher to `path`. Once it has been moved or copied, its paths are stale, and it starts Node after all. */
function writeShortcut(path) {
  const deno = findDeno();
  const direct = `[ "$0" -ef ${quoted(path)} ] && [ -x ${quoted(deno ?? "")} ] && exec ${
    [deno ?? "", ...flags, bundle].map(quoted).join(" ")
  } "$@"`;
  // A line break in a path would end the comment.
  if (/[\n\r\u2028\u2029]/.test(direct)) return;
  const program = readFileSync(launcher, "utf8").replace(/^#!.*\n(":" \/\/.*\n)?/, "");
  // The file may be a hard link into a package manager's store, so it is replaced and not written to.
  writeFileSync(`${path}.new`, `#!/bin/sh\n":" //; ${direct}; exec node "$0" "$@"\n${program}`, { mode: 0o755 });
  renameSync(`${path}.new`, path);
}

exports.writeShortcut = writeShortcut;

const isCheckout = existsSync(join(__dirname, "..", "src"));
if (require.main === module && platform !== "win32" && !isCheckout) writeShortcut(launcher);
