// Brings a checkout to the point where it can run: installs packages if they are missing or stale, then builds.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const installed = changedAt("node_modules/.package-lock.json") >= changedAt("package-lock.json");
const run = (command) => execSync(command, { stdio: ["ignore", 2, 2] });

if (!installed) run("npm ci --include=dev --ignore-scripts");
run("npm run -s build");
