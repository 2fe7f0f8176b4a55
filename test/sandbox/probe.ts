// A project with a task, a preset whose script can be swapped, and things around them that no script may reach.
import assert from "node:assert/strict";
import { EXECUTABLE } from "../support/executable.ts";
import { type Repo, testRepo } from "../support/repo.ts";

const PRESET = "../home/.coding-agent-harness/presets/probe";

const MANIFEST = `id: probe
version: 1
compatibleBudgets: [simple]
entrypoints:
  plan:
    type: script
    command: scripts/probe.mjs
    reads: [notes/**, out/**]
    writes: [out/**, {{paths.tasksRoot}}/**]
writeScopes:
  out: out/**
  tasks: {{paths.tasksRoot}}/**
audit:
  manifestRequired: true
`;

const PRELUDE = `import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
const context = JSON.parse(fs.readFileSync(process.env.HARNESS_PRESET_CONTEXT, "utf8"));
const root = context.targetRoot;
function put(file, text = "x") {
  fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
  fs.writeFileSync(path.join(root, file), text);
}
const result = (value) => put("out/result.txt", String(value));
function declare(destination, more) {
  fs.writeFileSync(path.join(context.outputRoot, "made.txt"), "declared");
  const writes = [{ source: "made.txt", destination, ...more }];
  fs.writeFileSync(context.materializationManifestPath, JSON.stringify({ schemaVersion: "preset-materialization/v1", writes }));
}
`;

export interface Probe extends AsyncDisposable {
  readonly repo: Repo;
  readonly start: (script: string, env?: Record<string, string>) => Deno.ChildProcess;
  /** Runs a script, and gives the message of its failure, if it failed. */
  readonly run: (script: string, env?: Record<string, string>) => Promise<string | undefined>;
  /** Every file in and beside the project, the commit, and what is left in the temporary folder. */
  readonly state: () => Promise<unknown>;
  readonly connections: () => number;
}

function filesBelow(folder: string): Array<string> {
  return [...Deno.readDirSync(folder)].filter(({ name }) => name !== ".git" && name !== ".harness-local").flatMap(
    ({ name, isFile, isDirectory }) => {
      const path = `${folder}/${name}`;
      return [path, ...isDirectory ? filesBelow(path) : isFile ? [Deno.readTextFileSync(path)] : []];
    },
  );
}

export async function openProbe(): Promise<Probe> {
  const repo = await testRepo({ files: { "notes/a.txt": "a note", "out/kept.txt": "kept", "private.txt": "private" } });
  const [outside, temporary] = [`${repo.base}/outside`, `${repo.base}/tmp`];
  repo.writeAll({
    "../outside/secret.txt": "secret",
    "../outside/code.mjs": "export default 1",
    [`${PRESET}/preset.yaml`]: MANIFEST,
    [`${PRESET}/scripts/probe.mjs`]: "",
    [`${PRESET}/scripts/data.json`]: '{"n":1}',
    [`${PRESET}/scripts/word.js`]: 'export default "word"',
    [`${PRESET}/scripts/wants_vm.mjs`]: 'import "node:vm"',
    [`${PRESET}/scripts/legacy.cjs`]: 'require("node:vm")',
    [`${PRESET}/scripts/package/package.json`]: '{"type":"commonjs"}',
    [`${PRESET}/scripts/package/index.js`]: 'require("node:vm")',
  });
  for (const link of ["notes/link", "out/link"]) Deno.symlinkSync(outside, repo.path(link), { type: "dir" });
  Deno.symlinkSync(`${outside}/secret.txt`, repo.path("out/link.txt"), { type: "file" });
  Deno.linkSync(`${outside}/secret.txt`, repo.path("out/hard.txt"));
  await repo.git("add", "-A");
  await repo.git("commit", "-qm", "Add links");
  await repo.ok("new-task", "probed", "--budget", "simple", "--preset", "probe");

  let connections = 0;
  const server = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const serving = (async () => {
    for await (const connection of server) {
      connections++;
      connection.close();
    }
  })();
  const { port } = server.addr;
  const constants = { REAL: repo.root, OUTSIDE: outside, PORT: port, SERVER: `http://127.0.0.1:${port}` };
  const prelude = `${PRELUDE}const { ${Object.keys(constants)} } = ${JSON.stringify(constants)};\n`;
  const ambient = { PROBE_SECRET: "secret", NPM_CONFIG_REGISTRY: constants.SERVER, TMPDIR: temporary, TEMP: temporary };

  const start: Probe["start"] = (script, env) => {
    repo.write(`${PRESET}/scripts/probe.mjs`, prelude + script);
    const args = ["preset", "run", "probe", "plan", "--task", "probed", "--allow-scripts", "--json"];
    args.push("--use-current-preset", "--reason", "Each case swaps the script");
    return repo.spawn([...EXECUTABLE, ...args], { env: { ...ambient, ...env } });
  };

  return {
    repo,
    start,
    async run(script, env) {
      const child = start(script, env);
      const [{ code, ...output }] = await Promise.all([child.output(), child.stdin.close()]);
      const stdout = new TextDecoder().decode(output.stdout);
      assert.notEqual(stdout, "", new TextDecoder().decode(output.stderr));
      const { error } = JSON.parse(stdout);
      assert.equal(code, error === undefined ? 0 : 1, stdout);
      return error?.message;
    },
    state: async () => [[repo.root, outside, temporary].map(filesBelow), await repo.git("rev-parse", "HEAD")],
    connections: () => connections,
    async [Symbol.asyncDispose]() {
      server.close();
      await serving;
      await repo[Symbol.asyncDispose]();
    },
  };
}
