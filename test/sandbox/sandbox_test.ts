import assert from "node:assert/strict";
import { openProbe } from "./probe.ts";
import { DECLARATIONS, ENDLESS, FAILURES, FILES, LIMITS, RUNTIME, type Stopped, WORKING } from "./scripts.ts";

function testStopped(title: string, scripts: ReadonlyArray<Stopped>, env?: Record<string, string>): void {
  Deno.test(`${title}, and nothing changes`, async (test) => {
    await using probe = await openProbe();
    const before = await probe.state();
    for (const [name, script, message] of scripts) {
      await test.step(name, async () => {
        assert.match(await probe.run(script, env) ?? "It succeeded", message);
        assert.deepEqual(await probe.state(), before);
        assert.equal(probe.connections(), 0);
      });
    }
  });
}

testStopped("a script is kept to its files", FILES);
testStopped("what a script gives back is checked", DECLARATIONS);
testStopped("a script reaches no other code, network, program or variable", RUNTIME);
testStopped("a script is stopped at a limit", LIMITS);
testStopped("a script is stopped at the time limit", [ENDLESS], { HARNESS_SCRIPT_SECONDS: "1" });
testStopped("a time limit that is no number is refused", [["soon", "", /HARNESS_SCRIPT_SECONDS is "soon"/]], {
  HARNESS_SCRIPT_SECONDS: "soon",
});
testStopped("a script's own failure is reported", FAILURES);

Deno.test("a script works as it would on Node", async (test) => {
  await using probe = await openProbe();
  for (const [name, script, expected] of WORKING) {
    await test.step(name, async () => {
      assert.equal(await probe.run(script), undefined);
      assert.equal(probe.repo.read("out/result.txt"), expected);
      assert.equal(probe.repo.read("../outside/secret.txt"), "secret");
    });
  }
});

Deno.test("a script does not outlive a harness that is killed", { ignore: Deno.build.os === "windows" }, async () => {
  await using probe = await openProbe();
  const before = await probe.state();
  const until = async (holds: () => Promise<boolean>): Promise<void> => {
    for (let tries = 0; !await holds(); tries++) {
      assert(tries < 600, "It never happened");
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  };
  const child = probe.start(`put("out/started"); for (;;);`);
  await until(async () => await probe.repo.sh("find ../tmp -name started") !== "");
  child.kill("SIGKILL");
  await Promise.all([child.stdin.close(), child.output()]);
  // The script's process removes the stage as it ends.
  await until(async () => await probe.repo.sh("ls ../tmp") === "");
  assert.deepEqual(await probe.state(), before);
});
