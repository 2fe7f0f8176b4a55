// One executable for this system that needs no download: a shell script, then an archive of this Deno and the bundle.
import { join } from "node:path";
import denoFlags from "../../bin/deno_flags.json" with { type: "json" };
import { shellWord } from "../../src/domain/shell.ts";
import { CompileFailed, DIST, sha256, withBundle } from "./parts.ts";

const pack = (): Promise<Uint8Array<ArrayBuffer>> =>
  withBundle(async (folder, names) => {
    await Deno.copyFile(Deno.execPath(), join(folder, "deno"));
    // Hides any package.json above the cache.
    await Deno.writeTextFile(join(folder, "package.json"), '{ "type": "module" }\n');
    const args = ["-czf", "-", "deno", "package.json", ...names];
    const { success, stdout } = await new Deno.Command("tar", { args, cwd: folder, stderr: "inherit" }).output();
    if (!success) throw new CompileFailed("tar could not pack the runtime", "Check that tar and gzip are installed.");
    return stdout;
  });

export async function compileOffline(): Promise<string> {
  if (Deno.build.os === "windows") {
    throw new CompileFailed("--offline makes a shell script, which Windows cannot run", "Install the npm package.");
  }
  const archive = await pack();
  const template = await Deno.readTextFile(new URL("./unpack.sh", import.meta.url));
  const script = template
    .replace("@ID@", (await sha256(archive)).slice(0, 16))
    .replace("@FLAGS@", denoFlags.map(shellWord).join(" "))
    .replace("@FIRST_LINE@", String(template.split("\n").length));

  const output = join(DIST, "harness");
  await Deno.writeFile(`${output}.new`, new Blob([script, archive]).stream(), { mode: 0o755 });
  await Deno.rename(`${output}.new`, output);
  return output;
}
