// Deno spends about as long on each file that it loads as on 10 KB of code, so the bundle keeps its files few.
import type * as esbuild from "esbuild";

/** What the commands that are run most often are made of. */
const READING = ["check", "task_list"].map((name) => `src/cli/commands/${name}.ts`);
const CORE = [...READING, "src/cli/commands/task_steps.ts"];

/** The entry's own code, and what would otherwise be a file of a few lines that every read of a preset loads. */
const ALWAYS = ["src/cli/run.ts", "src/domain/changes/files_reader.ts", "src/domain/presets/scopes.ts"];

/** The lazy modules of an ordinary read, which do without the code that writes. */
const READERS = [
  ...READING,
  "src/domain/project/manifest_v2.ts",
  "src/domain/project/settings.ts",
  "src/layers/presets/shelves.ts",
];

/**
 * esbuild makes a chunk for every set of lazy modules that share some code, so each new command would cut the common
 * code into more pieces. Once every lazy module of ours imports all of `CORE`, that stays in two: what
 * reading needs, and the rest.
 */
export const oneCoreChunk = (root: string): esbuild.Plugin => ({
  name: "one-core-chunk",
  setup(build) {
    build.onResolve(
      { filter: /^\..*\.tsx?$|^\.\/Completions\.js$/ },
      async ({ kind, path, resolveDir }) =>
        kind === "dynamic-import"
          ? { path: await Deno.realPath(`${resolveDir}/${path}`), namespace: "lazy" }
          : undefined,
    );
    build.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => {
      const shared = READERS.includes(path.slice(root.length + 1).replaceAll("\\", "/")) ? READING : CORE;
      const imports = [...ALWAYS, ...shared].map((file) => `import "./${file}";`);
      return { contents: [...imports, `export * from ${JSON.stringify(path)};`].join("\n"), resolveDir: root };
    });
  },
});

/**
 * The MCP server uses much of the Effect modules that every command loads, and would keep all that in their chunk. So
 * it is a bundle of its own.
 */
export const protocolApart: esbuild.Plugin = {
  name: "protocol-apart",
  setup(build) {
    build.onResolve(
      { filter: /^\.\/protocol\.ts$/ },
      ({ resolveDir }) => /[\\/]mcp$/.test(resolveDir) ? { path: "./mcp_protocol.js", external: true } : undefined,
    );
  },
};

/** Texts of Effect's CLI library, by file, and what stands for each in the bundle. */
const SLIMMING: Readonly<Record<string, ReadonlyArray<readonly [string, string]>>> = {
  "Command.js": [
    // We do not offer the wizard, and it is all that needs the prompts.
    ["flag === GlobalFlag.Wizard", "false"],
    // We print all help and every failure ourselves, and the library's formatter is slow to load.
    ["showUserError(error, userMessage)", "Effect.void"],
  ],
  "CliOutput.js": [["defaultValue: () => defaultPresenter", "defaultValue: () => undefined"]],
  // The generators for four shells load when a script is asked for.
  "GlobalFlag.js": [
    ['import * as Completions_ from "./Completions.js";', ""],
    ["const descriptor =", 'const Completions_ = yield* Effect.promise(() => import("./Completions.js")); $&'],
  ],
};

/** Keeps a third of Effect's CLI library, which no ordinary run calls, out of every start. */
export const slimCli: esbuild.Plugin = {
  name: "slim-cli",
  setup(build) {
    build.onLoad({ filter: /effect[\\/]dist[\\/]cli[\\/]\w+\.js$/ }, async ({ path }) => {
      let contents = await Deno.readTextFile(path);
      for (const [text, replacement] of SLIMMING[path.replace(/.*[\\/]/, "")] ?? []) {
        if (!contents.includes(text)) throw new Error(`${path} no longer holds: ${text}`);
        contents = contents.replace(text, replacement);
      }
      return { contents };
    });
  },
};

/** `ignore` asks whether there is a `process` before it asks for the platform, and asking loads Deno's Node layer. */
export const ignoreWithoutProcess: esbuild.Plugin = {
  name: "ignore-without-process",
  setup(build) {
    build.onLoad({ filter: /node_modules[\\/]ignore[\\/]index\.js$/ }, async ({ path }) => ({
      contents: (await Deno.readTextFile(path)).replace("typeof process !== 'undefined'", "true"),
    }));
  },
};
