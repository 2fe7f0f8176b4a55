// Bundles the program, with its templates, into dist/. Libraries that few commands need become chunks of their own.
import * as esbuild from "esbuild";
import manifest from "../package.json" with { type: "json" };

const root = `${import.meta.dirname}/..`;
const BUILD_ID_MARK = "build-id-is-put-here";

const { outputFiles } = await esbuild.build({
  absWorkingDir: await Deno.realPath(root),
  entryPoints: { harness: "src/main.ts" },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "neutral",
  mainFields: ["module", "main"],
  external: ["node:*"],
  minify: true,
  write: false,
  define: {
    // Effect probes `process` as it loads, and the first touch makes Deno load its Node layer, which doubles start-up.
    "globalThis.process": "undefined",
    "process.platform": "Deno.build.os",
    BUILD: JSON.stringify({ version: manifest.version, id: BUILD_ID_MARK }),
  },
});
await esbuild.stop();

// The cache holds what this code derived, so its key is the code itself.
const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(outputFiles.map((f) => f.hash).join()));
const id = new Uint8Array(hash).toHex().slice(0, 16);

await Deno.mkdir(`${root}/dist`, { recursive: true });
for (const file of outputFiles) {
  await Deno.writeTextFile(`${file.path}.new`, file.text.replaceAll(BUILD_ID_MARK, id));
  await Deno.rename(`${file.path}.new`, file.path);
}
for await (const { name } of Deno.readDir(`${root}/dist`)) {
  if (name.endsWith(".js") && !outputFiles.some((file) => file.path.endsWith(name))) {
    await Deno.remove(`${root}/dist/${name}`);
  }
}
