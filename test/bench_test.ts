import assert from "node:assert/strict";
import { generateProject } from "../bench/generate.ts";
import { Machine } from "../bench/machine.ts";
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
