import assert from "node:assert/strict";
import { DENO_DIR, sourcePath } from "../support/executable.ts";
import { listen, temporaryFolder } from "./process.ts";

// It counts interrupts until TERM, which the launcher passes on after them, and exits with 40 plus their number.
const COUNTER = `
  let count = 0;
  Deno.addSignalListener("SIGINT", () => console.log("got", ++count));
  Deno.addSignalListener("SIGTERM", () => setTimeout(() => Deno.exit(40 + count), 100));
  setTimeout(() => console.log("ready"), 1000);
  setTimeout(() => {}, 60_000);
`;

/** The real launcher below `root`, with `program` in the bundle's place. */
function install(root: string, program: string): string {
  for (const folder of ["bin", "dist"]) Deno.mkdirSync(`${root}/${folder}`, { recursive: true });
  for (const { name } of Deno.readDirSync(sourcePath("bin"))) {
    Deno.copyFileSync(sourcePath(`bin/${name}`), `${root}/bin/${name}`);
  }
  Deno.symlinkSync(sourcePath("node_modules"), `${root}/node_modules`);
  Deno.writeTextFileSync(`${root}/dist/harness.js`, program);
  return `${root}/bin/harness.cjs`;
}

/** In a process group of its own. */
const launch = (root: string, program: string): Deno.ChildProcess =>
  new Deno.Command("node", { args: [install(root, program)], env: { DENO_DIR }, stdout: "piped", detached: true })
    .spawn();

Deno.test("a signal to the launcher or to its group reaches the program once, and its code comes back", async () => {
  using folder = temporaryFolder();
  const child = launch(folder.path, COUNTER);
  const output = listen(child);
  await output.until("ready");
  Deno.kill(-child.pid, "SIGINT");
  await output.until("got 1");
  await new Promise((resolve) => setTimeout(resolve, 300));
  child.kill("SIGINT");
  await output.until("got 2");
  child.kill("SIGTERM");
  assert.deepEqual([await output.until(), (await child.status).code], ["ready\ngot 1\ngot 2\n", 42]);
});

Deno.test("the launcher dies of the signal that the program died of", async () => {
  using folder = temporaryFolder();
  const child = launch(folder.path, `Deno.kill(Deno.pid, "SIGTERM"); setTimeout(() => {}, 60_000);`);
  assert.equal((await child.output()).signal, "SIGTERM");
});

Deno.test("once installed, the launcher needs no Node, still runs under it, and a copy runs its own bundle", async () => {
  using folder = temporaryFolder();
  const [root, copy] = [`${folder.path}/it's 中文 $HOME`, `${folder.path}/copy`];
  const launcher = install(root, "console.log(JSON.stringify(Deno.args))");
  const run = async (program: string, args: Array<string>, env = {}) =>
    new TextDecoder().decode((await new Deno.Command(program, { args, env: { DENO_DIR, ...env } }).output()).stdout);
  for (const _twice of [1, 2]) await run("node", [`${root}/bin/shortcut.cjs`]);
  Deno.symlinkSync(launcher, `${folder.path}/harness`);

  const args = ["a b", "", "$x*"];
  const echoed = `${JSON.stringify(args)}\n`;
  assert.equal(await run(`${folder.path}/harness`, args, { PATH: "/nowhere" }), echoed);
  assert.equal(await run("node", [launcher, ...args]), echoed);
  Deno.copyFileSync(launcher, install(copy, 'console.log("the copy")'));
  assert.equal(await run(`${copy}/bin/harness.cjs`, []), "the copy\n");
});
