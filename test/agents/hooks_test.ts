import assert from "node:assert/strict";
import { readCall } from "../../src/domain/hooks/protocol.ts";
import { lessonsTouching } from "../../src/domain/lessons/relevant.ts";
import { layoutV1 } from "../../src/domain/project/layout.ts";
import { memoryReader } from "../support/memory_reader.ts";
import { type Json, type Repo, testRepo } from "../support/repo.ts";

/** Runs a hook from outside the project, so that only its input can lead there. `undefined` for silence. */
async function hook(repo: Repo, line: string, input: object): Promise<Json> {
  const options = { cwd: "../home", stdin: JSON.stringify(input) };
  const { code, stdout, stderr } = await repo.runWith(options, "hook", ...line.split(" "));
  assert.deepEqual([code, stderr], [0, ""]);
  return stdout === "" ? undefined : JSON.parse(stdout);
}

Deno.test("hooks follow a task", async (test) => {
  await using repo = await testRepo({ files: { "src/a.js": "1\n" } });
  const cwd = `${repo.root}/src`;
  const cursor = { conversation_id: "c", cursor_version: "2", workspace_roots: [repo.home, repo.root] };
  const told = async () => (await hook(repo, "session-start", { cwd })).hookSpecificOutput.additionalContext;

  await test.step("silent outside a project, and with nothing to prove", async () => {
    for (const name of ["session-start", "stop"]) assert.equal(await hook(repo, name, { cwd: repo.home }), undefined);
    assert.equal(await hook(repo, "stop", { cwd: `${repo.base}/gone` }), undefined);
    assert.match(await told(), /no task is active/);
    await repo.ok("start", "first", "--plan", "Round once");
    repo.write("docs/note.md", "Words\n");
    assert.equal(await hook(repo, "stop", { cwd }), undefined);
  });

  await test.step("each agent gets its own form of the gate's reason, once", async () => {
    repo.write("src/a.js", "2\n");
    const claude = { session_id: "a", cwd, hook_event_name: "Stop", stop_hook_active: false };
    const { reason, ...rest } = await hook(repo, "stop", claude);
    assert.deepEqual(rest, { decision: "block" });
    assert(reason.includes((await repo.json("next")).blockers[0].message));
    const stop = { ...cursor, hook_event_name: "stop", status: "completed", loop_count: 0 };
    const cases: Array<[string, object, object | undefined]> = [
      ["stop", claude, undefined],
      ["stop --agent codex", { ...claude, session_id: "b", turn_id: "1" }, { decision: "block", reason }],
      ["stop", { ...claude, session_id: "c", stop_hook_active: true }, undefined],
      ["stop", { ...claude, hook_event_name: "AfterAgent" }, { decision: "deny", reason }],
      ["stop --agent cursor", { ...stop, loop_count: 1 }, undefined],
      ["stop --agent cursor", { ...stop, status: "aborted" }, undefined],
      ["stop --agent claude", stop, { followup_message: reason }],
    ];
    for (const [line, input, reply] of cases) assert.deepEqual(await hook(repo, line, input), reply, line);
  });

  await test.step("an agent that says nothing of loops is never blocked twice in a row", async () => {
    const answers = [];
    for (const text of ["3", "4", "4", "5"]) {
      repo.write("src/a.js", text);
      answers.push((await hook(repo, "stop", { cwd }))?.decision);
    }
    assert.deepEqual(answers, ["block", undefined, undefined, "block"]);
  });

  await test.step("neither a held lock nor a journal is waited for", async () => {
    using lock = Deno.openSync(repo.path(".harness-local/lock"), { write: true });
    lock.lockSync(true);
    repo.write(".harness-local/journal.jsonl", "");
    assert.match(await told(), /Plan: Round once/);
    assert.equal((await hook(repo, "stop", { cwd, session_id: "locked" })).decision, "block");
    assert(repo.exists(".harness-local/journal.jsonl"));
    lock.unlockSync();
  });

  await test.step("a fresh run lets the turn end, and an edit after it does not", async () => {
    await repo.ok("validate", "--why", "It holds", "--", "true");
    assert.equal(await hook(repo, "stop", { cwd, session_id: "d" }), undefined);
    repo.write("src/a.js", "6\n");
    assert.match((await hook(repo, "stop", { cwd, session_id: "d" })).reason, /run-stale/);
    assert.match(await told(), /- validate passed: true\nNext: harness validate --again$/);
  });

  await test.step("a later task on the same file is told the lesson, within the budget", async () => {
    const { candidateId } = await repo.json("lesson", "add", "Round last", "--why", "Sums drift");
    await repo.ok("lesson", "decide", candidateId, "promote");
    await repo.ok("lesson-promote", "first", candidateId, "--apply");
    await repo.commit();
    const long = '计划 "😀" '.repeat(200);
    await repo.ok("start", "x".repeat(80), "--title", long.slice(0, 100), "--plan", long, "--context", long);
    assert.doesNotMatch(await told(), /Lesson/);
    repo.write("src/a.js", "7\n");
    for (const _ of [1, 2]) await repo.ok("task-log", "--message", long);
    const reply = await hook(repo, "session-start", { cwd });
    assert(new TextEncoder().encode(JSON.stringify(reply)).length < 1500);
    const text = reply.hookSpecificOutput.additionalContext;
    assert.match(text, /\nNext: harness validate .*\nLesson: Round last \(docs\/.*round-last\.md\)$/);

    assert.deepEqual(await hook(repo, "session-start --agent claude", cursor), { additional_context: text });
    await repo.ok("agent", "install", "cursor");
    assert.equal(await hook(repo, "session-start --agent claude", cursor), undefined);
  });

  await test.step("no mistake exits with 2, which would block the agent", () =>
    repo.transcript(`
      $ echo '{"cwd":' | harness hook stop
      ! error: The hook's input is not JSON
      ! hint: [..]
      [exit 1]
      $ harness hook stop --of-a-later-version
      ! error: [..]
      ! hint: [..]
      [exit 1]
    `));
});

Deno.test("malformed input is refused by name", () => {
  const cases = {
    "": /empty/,
    "[]": /not a JSON object/,
    '{"cwd":1}': /"cwd"/,
    '{"stop_hook_active":"true"}': /true or/,
  };
  for (const [text, reason] of Object.entries(cases)) {
    assert.match((readCall(text, undefined) as Error).message, reason);
  }
});

Deno.test("a lesson touches a path by naming it, its file or a folder above it", () => {
  const texts = [
    "Mind src/pay/sum.ts.",
    "In sum.ts",
    "All of src/pay/",
    "Mind lib/sum.ts",
    "The src is paid",
    "`说明 1.txt`",
  ];
  const files = texts.map((
    text,
    index,
  ) => [`${layoutV1.governanceRoot}/lessons/L-${index}.md`, `# ${index}\n\n${text}\n`]);
  const found = lessonsTouching(layoutV1, memoryReader(Object.fromEntries(files)), ["src/pay/sum.ts", "说明 1.txt"]);
  assert.deepEqual(found.map(({ title }) => title), ["5", "0", "1", "2"]);
});
