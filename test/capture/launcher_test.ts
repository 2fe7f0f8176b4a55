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

/** The real launcher, in a process group of its own, with `program` in the bundle's place. */
function launch(root: string, program: string): Deno.ChildProcess {
  for (const folder of ["bin", "dist"]) Deno.mkdirSync(`${root}/${folder}`);
  for (const { name } of Deno.readDirSync(sourcePath("bin"))) {
    Deno.copyFileSync(sourcePath(`bin/${name}`), `${root}/bin/${name}`);
  }
  Deno.symlinkSync(sourcePath("node_modules"), `${root}/node_modules`);
  Deno.writeTextFileSync(`${root}/dist/harness.js`, program);
  const args = [`${root}/bin/harness.cjs`];
  return new Deno.Command("node", { args, env: { DENO_DIR }, stdout: "piped", detached: true }).spawn();
}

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
