// npm runs this after it installs a checkout, before it packs one, and when it installs from a git URL.
//
// For a git URL npm clones to a temporary folder and runs a second npm there. Under `npm install -g` that one inherits
// --global: it gives the clone no packages, and puts a link to the clone where the first npm is installing.
import { execSync } from "node:child_process";
import { cpSync, existsSync, lstatSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { env } from "node:process";

const run = (command) => execSync(command, { stdio: ["ignore", 2, 2] });

/** The clone is about to be deleted, so the link gives way to a folder with the packages that it displaced. */
function undoGlobalLink() {
  const installed = join(execSync("npm root -g", { encoding: "utf8" }).trim(), env.npm_package_name);
  const isLink = lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isLink || realpathSync(installed) !== realpathSync(".")) return;
  unlinkSync(installed);
  for (const name of ["deno", "@deno"]) {
    cpSync(join("node_modules", name), join(installed, "node_modules", name), { recursive: true });
  }
}

if (!existsSync("node_modules/esbuild")) {
  run("npm ci --global=false --location=project --prefix=. --dry-run=false --include=dev --ignore-scripts");
}
run("npm run -s build --global=false --prefix=.");
// Only that second npm sets this, so `npm link` keeps its link.
if (env._PACOTE_NO_PREPARE_) undoGlobalLink();
