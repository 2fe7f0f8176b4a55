import assert from "node:assert/strict";
import { layoutV1, layoutV2 } from "../../src/domain/project/layout.ts";
import { type Json, testRepo } from "../support/repo.ts";

const AUTH = ["auth", "--title", "Sign-in: core | #1", "--prefix", "auth", "--scope", "src/auth,**/auth_*.ts"];

for (const layout of [layoutV1, layoutV2()]) {
  const plan = `${layout.modulesRoot}/auth/module_plan.md`;

  Deno.test(`${layout.name}: a module's status follows all its steps, and a task's step follows the task`, async () => {
    await using repo = await testRepo({ init: ["--layout", layout.name] });
    const status = async () => (await repo.ok("module")).split("\t")[1];
    await repo.ok("module", "register", ...AUTH, "--owner", "team-a");
    const { task } = await repo.json("start", "login", "--module", "Auth");
    assert.match(task.id, /^MODULES\/auth\/[\d-]+login-\w+$/);
    assert.match(repo.read(`${task.path.slice(7)}/task_plan.md`), /Task Preset: module[^]*module check auth/);

    const module = await repo.json("module", "inspect", "auth");
    assert.deepEqual(
      [module.title, module.prefix, module.owner, module.scope, module.status],
      ["Sign-in: core | #1", "AUTH", "team-a", ["src/auth", "**/auth_*.ts"], "in-progress"],
    );
    assert.equal((await repo.json("module-step", "auth", module.steps[1].id)).error.code, "step-follows-task");
    assert.equal((await repo.json("module-step", "auth", "mod-01")).status, "in-progress");
    assert.match(repo.read(layout.ledger), /\| HL-\d{8}-\d{6} \| module \| auth \| Step MOD-01 \| review \|/);

    // The manifest is part of the product, so a task that wrote it would make its own evidence stale.
    const manifest = repo.read(layout.manifest);
    await repo.ok("validate", "--why", "It works", "--", "true");
    await repo.ok("task-block");
    assert.equal(await status(), "blocked");
    await repo.ok("task-start");
    await repo.ok("task-complete");
    assert.equal(repo.read(layout.manifest), manifest);
    assert.equal(await status(), "completed");
    assert.match(repo.read(layout.moduleRegistry), layout.name === "v1" ? /team-a \| merged/ : /completed \| team-a/);
    assert.match(repo.read(plan), /\| MOD-01 .*\| done .*\n\| T-LOGIN-\w+ \| login \| merged \| \S+ \| none \|\n$/);
    assert.equal((await repo.json("module", "unregister", "auth")).error.code, "module-in-use");
    assert.deepEqual((await repo.json("check", "--strict")).status, "pass");
  });

  Deno.test(`${layout.name}: registering refuses bad input, and unregistering takes back only its own lines`, async () => {
    await using repo = await testRepo({ init: ["--layout", layout.name] });
    await repo.ok("module", "register", ...AUTH);
    const home = layout.name === "v1" ? layout.moduleRegistry : layout.manifest;
    repo.write(home, `${repo.read(home)}\n# A note of mine\n`);
    const [before, head] = [repo.read(home), await repo.git("rev-parse", "HEAD")];

    const pay = ["--title", "Pay", "--prefix", "PAY", "--scope", "src/pay"];
    const refusals: ReadonlyArray<readonly [ReadonlyArray<string>, string]> = [
      [AUTH, "module-exists"],
      [["../pay", ...pay], "module-invalid"],
      [["pay", "--title", "Pay"], "bad-usage"],
      [["pay", ...pay.with(3, "AUTH")], "module-prefix-taken"],
      [["pay", ...pay, "--shared", "../x"], "module-invalid"],
      [["pay", ...pay, "--depends-on", "auht"], "module-not-found"],
    ];
    for (const [args, code] of refusals) {
      assert.equal((await repo.json("module", "register", ...args)).error.code, code);
    }
    await repo.ok("module", "register", "pay", ...pay, "--dry-run");
    assert.deepEqual([repo.read(home), await repo.git("rev-parse", "HEAD")], [before, head]);

    const { stderr } = await repo.run(
      "module",
      "register",
      "pay",
      ...pay,
      "--scope",
      "src/auth/pay",
      "--depends-on",
      "auth",
    );
    assert.match(stderr, /^warning: pay and auth both own src\/auth\/pay/);
    assert.doesNotMatch(await repo.git("show", `HEAD:${home}`), /A note of mine/);
    assert.match((await repo.json("module", "unregister", "auth")).error.message, /needed by pay/);
    await repo.ok("module", "unregister", "pay");
    assert.equal(repo.read(home), before);

    repo.remove(plan);
    const { changes } = await repo.json("module", "scaffold", "--all", ".");
    assert.deepEqual(changes, [{ destination: plan, action: "create" }]);
  });
}

Deno.test("v2 wants a module registered first, or on the way; v1 registers it with its first task", async () => {
  await using v2 = await testRepo({ init: ["--layout", "v2", "--locale", "zh-CN"] });
  assert.match((await v2.json("new-task", "a", "--module", "pay")).error.hint, /--register-module/);
  assert.equal((await v2.json("new-task", "a", "--module", "pay", "--module-title", "Pay")).error.code, "bad-usage");
  assert.equal((await v2.json("new-task", "a", "--preset", "module")).error.code, "bad-usage");
  const flags = ["--module-title", "支付", "--module-prefix", "PAY", "--module-scope", "a", "--module-scope", "b"];
  await v2.ok("new-task", "2026-01-01-a", "--module", "pay", "--register-module", ...flags);
  await v2.ok("new-task", "2026-01-02-a", "--module", "pay", "--preset", "none");
  const { scope, steps } = await v2.json("module", "inspect", "pay");
  assert.deepEqual([scope, steps.map(({ id }: Json) => id)], [["a", "b"], ["MOD-01", "T-A", "T-A-2"]]);
  assert.equal(await v2.git("rev-list", "--count", "HEAD"), "3");
  assert.equal((await v2.json("check", "--strict")).status, "pass");

  await v2.ok("start", "b", "--module", "ship", "--register-module", ...flags.with(3, "SHIP"));
  assert.match(v2.read(layoutV2().moduleRegistry), /M-SHIP .* in-progress /);

  await using v1 = await testRepo();
  await v1.ok("new-task", "a", "--module", "pay");
  assert.equal(await v1.ok("module", "list"), "pay\tplanned\tpay");
  assert.equal((await v1.json("check", "--strict")).status, "pass");
});

Deno.test("commands and the rebuild write the same steps, and keep what people wrote", async () => {
  const layout = layoutV2();
  const plan = `${layout.modulesRoot}/auth/module_plan.md`;
  await using repo = await testRepo({ init: ["--layout", "v2"] });
  await repo.ok("module", "register", ...AUTH);
  repo.write("../list.json", '[{"id": "kept"}, {"id": "dropped"}, {"id": "erased"}]');
  await repo.ok("new-task-batch", "--task-list", repo.path("../list.json"), "--module", "auth");
  await repo.ok("task-start", "kept");
  await repo.ok("task-delete", "dropped", "--reason", "Not needed");
  const { task: { id } } = await repo.json("task-log", "erased", "--dry-run");
  await repo.ok("task-delete", id, "--hard", "--reason", "A slip", "--deleted-by", "tester", "--confirm", id);
  repo.edit(plan, /(T-KEPT.*)none \|\n/, "$1MOD-01 |\n| T-MINE | By hand | planned | none | none |\n");
  const [steps, registry] = [repo.read(plan), repo.read(layout.moduleRegistry)];
  assert.match(steps, /T-DROPPED \| dropped \| superseded \| \S+archive/);
  assert.doesNotMatch(steps, /ERASED/);

  repo.edit(plan, /.*T-KEPT.*\n/, (/.*T-KEPT.*\n/.exec(steps)?.[0] ?? "").replace("active", "merged").repeat(2));
  repo.write(
    plan,
    `${repo.read(plan)}| T-GONE | gone | active | ${layout.modulesRoot}/auth/tasks/gone/task_plan.md | none |\n`,
  );
  repo.edit(layout.moduleRegistry, "in-progress", "planned");
  await repo.commit();
  await repo.ok("governance", "rebuild", "--apply");
  assert.deepEqual([repo.read(plan), repo.read(layout.moduleRegistry)], [steps, registry]);
  assert.match(repo.read(`${layout.indexRoot}/module-index.md`), /auth \| T-KEPT \| kept \| in-progress/);
  assert.deepEqual((await repo.json("governance", "rebuild", "--apply")).changes, []);
});
