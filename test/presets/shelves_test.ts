import assert from "node:assert/strict";
import { strToU8, zipSync } from "fflate";
import { sourcePath } from "../support/executable.ts";
import { type Json, testRepo } from "../support/repo.ts";
import { entrypoint, manifest, SHELF, writePreset } from "./support.ts";

const byId = (presets: Array<Json>, id: string): Json => presets.find((preset) => preset.id === id);

Deno.test("every folder in presets/ is a valid builtin preset, and init copies none", async () => {
  await using repo = await testRepo();
  const { presets } = await repo.json("preset");
  const shipped = [...Deno.readDirSync(sourcePath("presets"))].map(({ name }) => `${name} builtin true`).sort();
  assert.deepEqual(presets.map(({ id, source, valid }: Json) => `${id} ${source} ${valid}`).sort(), shipped);
  assert(!repo.exists(SHELF));
});

Deno.test("a broken preset is listed as invalid, and the rest go on", async () => {
  await using repo = await testRepo();
  writePreset(repo, { "preset.yaml": manifest().replace("version: 1", "version: one") });
  writePreset(repo, { "notes.md": "" }, `../home/${SHELF}/bare`);
  await repo.transcript(`
    $ harness preset list
    demo [project] invalid - preset.yaml:2: version must be a whole number, not "one"
    bare [user] invalid - the folder has no preset.yaml
    ...
    standard-task@1 [builtin] standard,complex - [..]
    $ harness preset check demo
    Failure: preset.yaml:2: version must be a whole number, not "one"
    Preset check failed: demo
    [exit 1]
    $ cd .. && harness new-task x --preset demo --own-flag repo
    ! error: Preset demo is invalid:
    ! - preset.yaml:2: version must be a whole number, not "one"
    ! hint: Correct it in [..]/demo.
    [exit 1]
    $ harness preset inspect standard-tsk
    ! error: There is no preset called "standard-tsk"
    ! hint: Did you mean standard-task?
    [exit 1]
  `);
});

Deno.test("install validates, asks for consent, and replaces a preset whole", async () => {
  await using repo = await testRepo({ init: false });
  const code = async (...args: Array<string>) => (await repo.json("preset", ...args)).error?.code;
  const installed = `../home/${SHELF}/demo`;
  writePreset(repo, { "preset.yaml": manifest(`entrypoints:\n${entrypoint("plan")}`), "plan.mjs": "" }, "../source");
  assert.equal(await code("install", "../source"), "preset-scripts-not-allowed");
  assert(!repo.exists(installed));
  assert.equal(await code("install", "../source", "--allow-scripts"), undefined);
  assert.equal((await repo.json("preset", "inspect", "demo")).scriptPolicy.trusted, true);

  repo.write("../good.zip", zipSync({ top: { "preset.yaml": strToU8(manifest()) } }));
  repo.write("../bad.zip", zipSync({ "preset.yaml": strToU8(manifest()), "../up": strToU8("") }));
  assert.equal(await code("install", "../good.zip"), "preset-exists");
  assert.equal(await code("install", "../bad.zip", "--force"), "preset-zip-invalid");
  await repo.sh("ln -s ../good.zip ../source/link");
  assert.equal(await code("install", "../source", "--force", "--allow-scripts"), "preset-invalid");
  assert(repo.exists(`${installed}/plan.mjs`));
  await repo.ok("preset", "install", "../good.zip", "--force");
  assert.equal(await repo.sh(`cd ../home/${SHELF}; find . -type f`), "./demo/preset.yaml");

  assert.equal((await repo.json("preset", "uninstall", "demo")).removed, true);
  assert.equal((await repo.json("preset", "uninstall", "demo")).removed, false);
  assert.equal(await code("uninstall", ".."), "bad-usage");
  await repo.sh("mkdir ../elsewhere; ln -s ../elsewhere .coding-agent-harness");
  assert.equal(await code("install", "../good.zip", "--project"), "not-a-folder");
});

Deno.test("a seeded copy counts as builtin until it is changed", async () => {
  await using repo = await testRepo();
  const audited = async () => byId((await repo.json("preset", "audit", "--project")).presets, "release-closeout");
  assert.equal(
    byId((await repo.json("preset", "seed", "--project", "--dry-run")).presets, "standard-task").action,
    "would-create",
  );
  assert.equal((await audited()).upgradeAction, "install-available");
  await repo.ok("preset", "seed", "--project");
  assert.partialDeepStrictEqual(await audited(), { source: "builtin", upgradeAction: "up-to-date" });

  repo.write(`${SHELF}/release-closeout/scripts/redact.mjs`, "");
  assert.equal((await repo.json("preset", "seed", "--project")).overwritten, 0);
  assert.partialDeepStrictEqual(await audited(), {
    source: "project",
    upgradeAction: "manual-review",
    sameVersionDifferentHash: true,
  });
  await repo.ok("preset", "install", "release-closeout", "--project", "--force");
  assert.equal((await audited()).upgradeAction, "up-to-date");
});
