import assert from "node:assert/strict";
import type * as Command from "effect/cli/Command";
import { LEFT_OUT, STEPS } from "../bench/commands.ts";
import { generateProject } from "../bench/generate.ts";
import { Machine } from "../bench/machine.ts";
import { generateNative } from "../bench/native.ts";
import { loadHarness } from "../src/cli/harness.ts";
import { EXECUTABLE } from "./support/executable.ts";

Deno.test("the benchmark's projects pass check, with half of their tasks confirmed and closed", async () => {
  using machine = new Machine();
  const cwd = await generateProject(machine, EXECUTABLE, { layout: "v2", locale: "zh-CN", tasks: 20, sources: 5 });
  const listed = (...filter: Array<string>): number =>
    machine.run({ argv: [...EXECUTABLE, "task-list", ...filter], cwd }).stdout.split("\n").length - 1;
  assert.equal(listed(), 20);
  assert.equal(listed("--queue", "finalized", "--review", "confirmed"), 10);
  assert.equal(machine.git(cwd, "status", "--short"), "");
});

Deno.test("the copies of harness's own tasks keep their seals", async () => {
  using machine = new Machine();
  const cwd = await generateNative(machine, EXECUTABLE, { tasks: 24, sources: 0, signed: false });
  const { stdout } = machine.run({ argv: [...EXECUTABLE, "task-list", "--review", "confirmed"], cwd });
  assert.equal(stdout.match(/\tdone\t/g)?.length, 10);
});

Deno.test("every command is timed, or is left out for a reason", async () => {
  const namesIn = ({ name, subcommands }: Command.Command.Any): Array<string> => {
    const below = subcommands.flatMap(({ commands }) => commands).flatMap(namesIn);
    return below.length === 0 ? [name] : below.map((rest) => `${name} ${rest}`);
  };
  const names = namesIn(await loadHarness(undefined)).map((name) => name.replace("harness ", ""));
  const untimed = names.filter((name) => !STEPS.some(({ line, setUp }) => !setUp && `${line} `.startsWith(`${name} `)));
  assert.deepEqual(untimed.sort(), Object.keys(LEFT_OUT).sort(), "Add a step or a reason to bench/commands.ts");
});
