// What every run has to load. Sizes stand in for times, which depend on the machine.
import assert from "node:assert/strict";
import { loadHarness } from "../src/cli/harness.ts";
import { sourcePath } from "./support/executable.ts";

const MOST_FILES = 8;
const MOST_BYTES = 520_000;

const namesIn = async (typed: string | undefined): Promise<Array<string>> =>
  (await loadHarness(typed)).subcommands.flatMap(({ commands }) => commands.map(({ name }) => name));

Deno.test("a command that is named is the only one loaded", async () => {
  const all = await namesIn(undefined);
  assert.ok(all.includes("check") && all.includes("task-log"));
  for (const name of all) assert.deepEqual(await namesIn(name), [name]);
  assert.deepEqual(await namesIn("constructor"), all);
});

Deno.test("the commonest commands load a few small files", () => {
  const bundle = [...Deno.readDirSync(sourcePath("dist"))].map(({ name }) => name);
  for (const command of ["check", "task_list", "task_steps"]) {
    const loaded = new Set(["harness.js", ...bundle.filter((name) => new RegExp(`^${command}-\\w+\\.js$`).test(name))]);
    assert.equal(loaded.size, 2);
    let bytes = 0;
    for (const file of loaded) {
      const code = Deno.readTextFileSync(sourcePath(`dist/${file}`));
      bytes += code.length;
      for (const [, chunk = ""] of code.matchAll(/\b(?:from|import)"\.\/([^"]+)"/g)) loaded.add(chunk);
    }
    assert.ok(loaded.size <= MOST_FILES, `${command} loads ${[...loaded].join(", ")}`);
    assert.ok(bytes <= MOST_BYTES, `${command} loads ${bytes} bytes. See "Start-up" in docs/performance.md.`);
  }
});
