// How the bundle is run: which Deno, and with which flags.
const { existsSync } = require("node:fs");
const { join } = require("node:path");
const { arch, platform } = require("node:process");

/** Deno's binary, in the package that npm chose for this system. `undefined` if there is none. */
function findDeno() {
  const file = join("@deno", `${platform}-${arch}${platform === "linux" ? "-glibc" : ""}`, "deno");
  const name = platform === "win32" ? `${file}.exe` : file;
  const plain = module.paths.map((folder) => join(folder, name)).find(existsSync);
  if (plain !== undefined) return plain;
  // Package managers that do not hoist keep it beside the `deno` package.
  try {
    return require("deno/install_api.cjs").runInstall();
  } catch {
    return undefined;
  }
}

exports.findDeno = findDeno;
exports.bundle = join(__dirname, "..", "dist", "harness.js");
// Deno must not look at the project's own deno.json, lock file or packages, nor at the network.
// The reasons for V8's flags are under "Start-up" in docs/performance.md.
// The sandbox and `deno compile` take the same list, since a compiled binary accepts no flags later.
exports.flags = ["run", ...require("./deno_flags.json")];
