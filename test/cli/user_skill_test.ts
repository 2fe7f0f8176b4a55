import assert from "node:assert/strict";
import { testRepo } from "../support/repo.ts";

const SKILL = "../home/.claude/skills/coding-agent-harness/SKILL.md";

Deno.test("install-user asks first, keeps a skill that differs, and doctor-user notices it", async () => {
  await using repo = await testRepo({ init: false });
  const claude = ["--agent", "claude"];
  assert.equal((await repo.run("doctor-user", ...claude)).code, 1);
  assert.equal((await repo.run("install-user", ...claude)).code, 2);
  assert.equal((await repo.atTerminal(["install-user", ...claude], "n")).code, 2);
  assert.equal((await repo.json("install-user", ...claude, "--dry-run")).targets[0].changes[0].action, "would-create");
  assert(!repo.exists("../home/.claude"));

  assert.equal((await repo.atTerminal(["install-user", ...claude], "y")).code, 0);
  assert.match(repo.read(SKILL), /^---\nname: coding-agent-harness\ndescription: /);
  assert.equal((await repo.json("doctor-user", ...claude)).status, "pass");
  const { targets } = await repo.json("doctor-user", "--agent", "all");
  assert.deepEqual(targets.map(({ status }) => status), ["fail", "pass", "fail", "fail", "fail"]);

  repo.write(SKILL, "An older skill\n");
  assert.equal((await repo.json("install-user", ...claude, "-y")).status, "already-present");
  assert.equal(repo.read(SKILL), "An older skill\n");
  const doctor = await repo.run("doctor-user", ...claude);
  assert.deepEqual([doctor.code, JSON.parse(doctor.stdout).targets[0].stale], [1, true]);
  await repo.sh(doctor.stderr.replace("fix: ", ""));
  await repo.ok("doctor-user", ...claude);
});
