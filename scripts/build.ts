// Bundles the program, with its templates, into dist/. Libraries that few commands need become chunks of their own.
import * as esbuild from "esbuild";
import manifest from "../package.json" with { type: "json" };
import { readFiles } from "../src/domain/presets/package.ts";
import { diskReader } from "../src/layers/disk.ts";
import { ignoreWithoutProcess, oneCoreChunk, protocolApart, slimCli } from "./chunks.ts";
import { webAssets } from "./web.ts";

const root = await Deno.realPath(`${import.meta.dirname}/..`);
const BUILD_ID_MARK = "build-id-is-put-here";

// Every folder in presets/ is a builtin preset. Their files must be text.
const shelf = diskReader(`${root}/presets`);
const builtinPresets = Object.fromEntries([...readFiles(shelf, "").keys()].map((path) => [path, shelf.text(path)]));

const WITH_EFFECT = {
  absWorkingDir: root,
  outdir: "dist",
  bundle: true,
  format: "esm",
  platform: "neutral",
  mainFields: ["module", "main"],
  external: ["node:*"],
  minify: true,
  write: false,
  define: {
    // Effect probes these as it loads, and the first touch makes Deno load its Node layer, which doubles start-up.
    "globalThis.process": "undefined",
    "globalThis.setImmediate": "undefined",
    "process.platform": "Deno.build.os",
  },
} satisfies esbuild.BuildOptions;

const { outputFiles } = await esbuild.build({
  ...WITH_EFFECT,
  entryPoints: { harness: "src/main.ts" },
  splitting: true,
  plugins: [protocolApart, oneCoreChunk(root), ignoreWithoutProcess, slimCli],
  // Effect takes a stack trace for each named function as it loads, and Deno spends 15 ms on the first few.
  banner: { js: 'Error.stackTraceLimit = Deno.env.get("HARNESS_DEBUG") ? 50 : 0;' },
  define: {
    ...WITH_EFFECT.define,
    ...await webAssets(root),
    BUILD_VERSION: JSON.stringify(manifest.version),
    BUILTIN_PRESETS: JSON.stringify(JSON.stringify(builtinPresets)),
    BUILD_ID: JSON.stringify(BUILD_ID_MARK),
  },
});
// The sandbox's two programs share no chunk with the rest, so that they start without Effect.
const sandbox = await esbuild.build({
  absWorkingDir: root,
  entryPoints: { sandbox_host: "src/layers/sandbox/host.ts", sandbox_guest: "src/layers/sandbox/guest.ts" },
  outdir: "dist",
  bundle: true,
  format: "esm",
  external: ["node:*"],
  write: false,
});
const protocol = await esbuild.build({ ...WITH_EFFECT, entryPoints: { mcp_protocol: "src/mcp/protocol.ts" } });
outputFiles.push(...sandbox.outputFiles, ...protocol.outputFiles);
await esbuild.stop();

// The cache holds what this code derived, so its key is the code itself.
const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(outputFiles.map((f) => f.hash).join()));
const id = new Uint8Array(hash).toHex().slice(0, 16);

// Before it starts, Deno reads every chunk whose name it can see in an `import()`, so the names are made expressions.
const finish = (code: string): string =>
  code.replaceAll(BUILD_ID_MARK, id).replace(/\bimport\(("\.\/[\w-]+\.js")\)/g, "import(String($1))");

await Deno.mkdir(`${root}/dist`, { recursive: true });
for (const file of outputFiles) {
  await Deno.writeTextFile(`${file.path}.new`, finish(file.text));
  await Deno.rename(`${file.path}.new`, file.path);
}
for await (const { name } of Deno.readDir(`${root}/dist`)) {
  if (name.endsWith(".js") && !outputFiles.some((file) => file.path.endsWith(name))) {
    await Deno.remove(`${root}/dist/${name}`);
  }
}
