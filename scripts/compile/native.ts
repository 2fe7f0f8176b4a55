// The released executables: `deno compile`, once for each system.
import { join } from "node:path";
import denoFlags from "../../bin/deno_flags.json" with { type: "json" };
import { HOST_ARGUMENT } from "../../src/layers/sandbox/job.ts";
import { CompileFailed, DIST, withBundle } from "./parts.ts";

export const TARGETS: Readonly<Record<string, string>> = {
  "linux-x64": "x86_64-unknown-linux-gnu",
  "linux-arm64": "aarch64-unknown-linux-gnu",
  "macos-x64": "x86_64-apple-darwin",
  "macos-arm64": "aarch64-apple-darwin",
  "windows-x64": "x86_64-pc-windows-msvc",
  "windows-arm64": "aarch64-pc-windows-msvc",
};

// A compiled binary has one entry, so that entry also starts the sandbox's host, and does so without loading the rest.
const ENTRY = `await import(Deno.args[0] === "${HOST_ARGUMENT}" ? "./sandbox_host.js" : "./harness.js");\n`;

export function compileNative(name: string): Promise<string> {
  const output = join(DIST, "release", `harness-${name}${name.startsWith("windows") ? ".exe" : ""}`);
  return withBundle(async (folder, names) => {
    await Deno.writeTextFile(join(folder, "standalone.js"), ENTRY);
    // The build hides the names of lazy chunks from Deno, so each has to be named here.
    const included = names.map((name) => `--include=${name}`);
    const flags = [...denoFlags, "--no-check", `--target=${TARGETS[name]}`, `--output=${output}`, ...included];
    const command = new Deno.Command(Deno.execPath(), { args: ["compile", ...flags, "standalone.js"], cwd: folder });
    if ((await command.spawn().status).success) return output;
    throw new CompileFailed(
      `deno compile failed for ${name}`,
      "It has to download its base runtime. Without that, build for this system with: npm run compile -- --offline",
    );
  });
}
