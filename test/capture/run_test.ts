import assert from "node:assert/strict";
import { separatePipes } from "../../src/layers/capture/output.ts";
import type { CaptureRequest } from "../../src/services/capture.ts";
import { DENO_DIR, sourcePath } from "../support/executable.ts";
import { isRunning, listen, temporaryFolder } from "./process.ts";

const BASE_ENVIRONMENT = { PATH: "/usr/bin:/bin", DENO_DIR };

function start(command: string | Array<string>, options: Partial<CaptureRequest> = {}, env = {}) {
  const folder = temporaryFolder();
  const transcript = `${folder.path}/logs/run.log`;
  const request: CaptureRequest = {
    argv: [command].flat(),
    shell: typeof command === "string",
    cwd: folder.path,
    transcript,
    raw: false,
    live: "stdout",
    timeoutSeconds: undefined,
    maxLogBytes: 0,
    scanner: undefined,
    ...options,
  };
  const child = new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", "--quiet", sourcePath("test/capture/driver.ts"), JSON.stringify(request)],
    clearEnv: true,
    env: { ...BASE_ENVIRONMENT, ...env },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const live = listen(child);
  const input = child.stdin.getWriter();
  return {
    child,
    live,
    transcript,
    folder: folder.path,
    type: (text: string) => input.write(new TextEncoder().encode(text)),
    log: () => Deno.readTextFileSync(transcript),
    async result() {
      const [shown, report] = await Promise.all([live.until(), new Response(child.stderr).json(), child.status]);
      await input.close();
      return { shown, ...report };
    },
    [Symbol.dispose]: folder[Symbol.dispose],
  };
}

Deno.test("both streams come in their true order, with the command's exit code", async () => {
  using run = start("for i in $(seq 300); do echo o$i; echo e$i >&2; done; exit 3");
  const { shown, status, exitCode, transcriptBytes } = await run.result();
  assert.equal(shown, Array.from({ length: 300 }, (_, i) => `o${i + 1}\ne${i + 1}\n`).join(""));
  assert.deepEqual([status, exitCode, transcriptBytes, run.log()], ["failed", 3, shown.length, shown]);
  assert.equal(Deno.statSync(run.transcript).mode! & 0o777, 0o600);
});

Deno.test("the environment is passed on unchanged, and its secrets are not shown", async () => {
  using run = start(["env"], {}, { "odd.name": "1", CI_AUTH: "kept-out-of-sight" });
  const { shown } = await run.result();
  const expected = Object.entries({ ...BASE_ENVIRONMENT, "odd.name": "1", CI_AUTH: "[REDACTED]" });
  assert.deepEqual(shown.trim().split("\n").sort(), expected.map((pair) => pair.join("=")).sort());
});

Deno.test("a prompt shows at once, stdin reaches the command, and a secret survives no pause", async () => {
  using run = start(`printf 'Name? ghp_abc'; read name; echo "defghijklmnop $name"`);
  assert.equal(await run.live.until("Name? "), "Name? ");
  await run.type("me\n");
  const { shown, redactions } = await run.result();
  assert.deepEqual([shown, run.log(), redactions], ["Name? [REDACTED] me\n", shown, 1]);
});

Deno.test("raw output skips the rules and the scanner", async () => {
  using run = start("echo token=abc123", { raw: true, scanner: ["false"] });
  assert.deepEqual([(await run.result()).shown, run.log()], ["token=abc123\n", "token=abc123\n"]);
});

Deno.test("binary output passes through unchanged", async () => {
  using source = temporaryFolder();
  const bytes = Uint8Array.from({ length: 200_000 }, (_, index) => Math.imul(index, 2654435761) >>> 13);
  Deno.writeFileSync(`${source.path}/data`, bytes);
  using run = start(["cat", `${source.path}/data`]);
  await run.result();
  assert.deepEqual([Uint8Array.from(run.live.bytes), Deno.readFileSync(run.transcript)], [bytes, bytes]);
});

Deno.test("the cap keeps the start of the transcript, in whole characters, and all of the live output", async () => {
  using run = start("echo aééé", { maxLogBytes: 4 });
  const { shown, truncated } = await run.result();
  assert.deepEqual([shown, truncated, run.log()], ["aééé\n", true, "aé\n[harness: output truncated at 4 bytes]\n"]);
});

Deno.test("a reader that leaves changes nothing", async () => {
  using run = start("seq 200000");
  await run.live.until("1\n");
  await run.live.hangUp();
  assert.equal((await run.result()).status, "passed");
  assert.ok(run.log().endsWith("\n200000\n"));
});

Deno.test("a command that cannot start gives 127, and one that a signal ends gives 128 and its number", async () => {
  using missing = start(["missing"]);
  const { status, exitCode, problem } = await missing.result();
  assert.deepEqual([status, exitCode, problem], ["not-started", 127, "missing: no such program"]);
  using killed = start("kill -9 $$");
  assert.equal((await killed.result()).exitCode, 137);
});

Deno.test("a timeout kills a group that ignores TERM", async () => {
  using run = start("(trap '' TERM; exec sleep 600) & echo $!; wait", { timeoutSeconds: 1 });
  const { shown, status, exitCode } = await run.result();
  assert.deepEqual([status, exitCode, run.log()], ["timed-out", 124, `${shown}[harness: timed out after 1 s]\n`]);
  assert.equal(isRunning(parseInt(shown)), false);
});

Deno.test("a process left holding the pipe is neither waited for nor killed", async () => {
  using run = start("sleep 600 & echo $!");
  const { shown, status } = await run.result();
  assert.deepEqual([status, isRunning(parseInt(shown))], ["passed", true]);
  Deno.kill(parseInt(shown), "SIGKILL");
});

for (const [signal, code] of [["SIGINT", 130], ["SIGTERM", 143], ["SIGHUP", 129]] as const) {
  Deno.test(`${signal} ends the group, and the run is reported as interrupted`, async () => {
    using run = start("trap 'echo bye; exit 0' INT TERM HUP; sleep 600 & echo $!; wait");
    const pid = parseInt(await run.live.until("\n"));
    run.child.kill(signal);
    const { status, exitCode } = await run.result();
    assert.deepEqual([status, exitCode, run.log()], ["interrupted", code, `${pid}\nbye\n[harness: interrupted]\n`]);
    assert.equal(isRunning(pid), false);
  });
}

Deno.test("an interrupt does not wait for a reader that has stalled", async () => {
  using run = start(["yes"], { transcript: undefined });
  await run.live.until("y");
  run.child.kill("SIGTERM");
  await run.child.status;
  assert.equal((await run.result()).status, "interrupted");
});

Deno.test("only what the scanner prints is shown or stored", async () => {
  using run = start("echo acme-42 token=abc123", { scanner: ["sed", "s/acme-[0-9]*/[gone]/"] });
  assert.deepEqual([(await run.result()).shown, run.log()], ["[gone] token=[REDACTED]\n", "[gone] token=[REDACTED]\n"]);
});

Deno.test("a scanner that fails withholds the output and leaves the result", async () => {
  using run = start("seq 100000", { scanner: ["sh", "-c", "head -n 1 >&2; exit 5"] });
  const { shown, status } = await run.result();
  const note = "[harness: the scanner exited with code 5; output that it did not pass is withheld]\n";
  assert.deepEqual([status, shown, run.log()], ["passed", `\n${note}`, note]);
});

Deno.test("with no scanner to start or no place for the transcript, the command is not run", async () => {
  const cases = { "scanner-not-started": { scanner: ["./missing"] }, "write-failed": { transcript: "/dev/null/log" } };
  for (const [code, options] of Object.entries(cases)) {
    using run = start("touch ran", options);
    assert.equal((await run.result()).code, code);
    assert.deepEqual([...Deno.readDirSync(run.folder)], []);
  }
});

Deno.test("where there is no shared pipe, two are merged, and can be left while a process holds them", async () => {
  const output = separatePipes();
  const args = ["-c", "echo out; echo err >&2; exec sleep 600"];
  const child = new Deno.Command("sh", { args, stdout: "piped", stderr: "piped" }).spawn();
  let text = "";
  for await (const chunk of output.read(child)) {
    text += new TextDecoder().decode(chunk);
    if (text.length === 8) output.stop();
  }
  child.kill();
  await child.status;
  assert.deepEqual(text.trim().split("\n").sort(), ["err", "out"]);
});
