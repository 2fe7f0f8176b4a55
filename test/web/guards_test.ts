// The workbench's server, asked as other pages and programs on the machine could ask it.
import assert from "node:assert/strict";
import { dated, folderOf } from "../support/fixtures.ts";
import { type Json, testRepo } from "../support/repo.ts";
import { changingNothing, submitTask, tasksOf } from "../support/steps.ts";
import { eventually, startWorkbench } from "./workbench.ts";

/** `fetch` will not send a Host of one's own choosing. */
async function statusWithHost(url: string, path: string, host: string): Promise<string> {
  const connection = await Deno.connect({ hostname: "127.0.0.1", port: Number(new URL(url).port) });
  await connection.write(
    new TextEncoder().encode(`GET ${path} HTTP/1.1\r\nHost: ${host}\r\nConnection: close\r\n\r\n`),
  );
  return (await new Response(connection.readable).text()).split(" ")[1] ?? "";
}

async function outcome(asking: Promise<Response>): Promise<[number, string]> {
  const response = await asking;
  return [response.status, (await response.json()).code];
}

Deno.test("the workbench's guards", async (t) => {
  await using repo = await testRepo({ files: { ".env": "SECRET=1\n", "src/a.md": "code\n" } });
  await submitTask(repo, "login");
  const folder = folderOf("login");
  await using bench = await startWorkbench(repo);
  const { url, post } = bench;
  const signed = { "x-harness-csrf": await bench.signIn() };
  const block = { taskId: "login" };

  await t.step("Host is checked on every request", async () => {
    for (const path of ["/", "/assets/app.js", "/api/overview", `/file?path=${folder}/brief.md`, "/nothing"]) {
      assert.equal(await statusWithHost(url, path, "rebound.invalid"), "403", path);
    }
    assert.equal(await statusWithHost(url, "/", new URL(url).host), "200");
  });

  await t.step(
    "a write needs the page's Origin, the token, and a small, sound body",
    () =>
      changingNothing(repo, async () => {
        const cases: Array<[unknown, Record<string, string>, number, string]> = [
          [block, { ...signed, origin: "http://127.0.0.1:1" }, 403, "wrong-origin"],
          [block, { ...signed, origin: "null" }, 403, "wrong-origin"],
          [block, {}, 403, "person-required"],
          [block, { "x-harness-csrf": "0".repeat(48) }, 403, "person-required"],
          [{ ...block, message: "x".repeat(33_000) }, signed, 413, "body-too-large"],
          [{ taskId: 7 }, signed, 400, "bad-usage"],
          [undefined, signed, 400, "bad-usage"],
          [{ taskId: "nothing" }, signed, 404, "task-not-found"],
        ];
        for (const [body, headers, ...expected] of cases) {
          assert.deepEqual(await outcome(post("tasks/task-block", body, headers)), expected);
        }
        const { writableActions } = await (await fetch(`${url}api/runtime`, { headers: signed })).json();
        assert(writableActions.includes("tasks/review-complete"));
        for (const name of writableActions) {
          assert.deepEqual(await outcome(post(name, block)), [403, "person-required"]);
        }
        assert.deepEqual(await outcome(fetch(`${url}api/overview`, { method: "DELETE" })), [405, "wrong-method"]);
        const foreign = { headers: { "sec-fetch-site": "cross-site" } };
        assert.deepEqual(await outcome(fetch(`${url}api/overview`, foreign)), [403, "wrong-origin"]);
      }),
  );

  await t.step("the link works once, and neither it nor the token is printed or served", async () => {
    const key = (await bench.link()).split("=")[1] ?? "";
    assert.deepEqual(await outcome(post("session", { key })), [403, "link-used"]);
    assert.deepEqual(await outcome(post("session", {})), [403, "link-used"]);
    assert.deepEqual(await bench.get("runtime"), { mode: "workbench", writableActions: [] });
    assert.doesNotMatch(bench.output() + await (await fetch(url)).text(), /[0-9a-f]{48}/);
  });

  await t.step("the page may run its own scripts only, and cannot be framed", async () => {
    const { headers, body } = await fetch(url);
    await body?.cancel();
    assert.match(
      headers.get("content-security-policy") ?? "",
      /^default-src 'none'; script-src 'self';.*frame-ancestors 'none'$/,
    );
  });

  await t.step("only the project's documents are served, and none as HTML", async () => {
    repo.writeAll({ [`${folder}/artifacts/page.html`]: "<script>1</script>", [`${folder}/.secret`]: "x" });
    await repo.sh(`ln -s "$PWD/.env" ${folder}/link.md; ln -s "$PWD/src" ${folder}/linked`);
    const outside = [
      ".env",
      "src/a.md",
      ".git/config",
      "docs/../.env",
      "docs\\..\\.env",
      repo.path(".env"),
      ".harness-local/lock",
    ];
    for (const path of [...outside, ...["link.md", "linked/a.md", ".secret"].map((name) => `${folder}/${name}`)]) {
      const query = new URLSearchParams({ path });
      assert.deepEqual(await outcome(fetch(`${url}file?${query}`)), [404, "document-not-found"], path);
      assert.equal(await bench.get(`document?${query}`), null);
    }
    const page = await fetch(`${url}file?path=${folder}/artifacts/page.html`);
    assert.equal(await page.text(), "<script>1</script>");
    assert.equal(page.headers.get("content-type"), "text/plain; charset=utf-8");
    assert.equal(page.headers.get("x-content-type-options"), "nosniff");
    assert.match(page.headers.get("content-security-policy") ?? "", /^sandbox;/);
    await repo.sh("git clean -fdq");
  });

  await t.step("a confirmation needs the id, and the content that was shown", async () => {
    const shown = async (): Promise<string> => (await bench.get("task?id=login")).judged.seen;
    const confirm = (confirmText: string, seen: string) =>
      bench.act("tasks/review-complete", { ...block, confirmText, seen, reviewer: "Anyone" });
    const before = await shown();
    repo.write("src/a.md", "other\n");
    await changingNothing(repo, async () => {
      assert.equal((await confirm(dated("login"), before)).code, "changed-while-asking");
      assert.equal((await confirm("yes", await shown())).code, "not-confirmed");
      assert.equal((await bench.act("tasks/task-complete", block)).code, "gate-refused");
    });
    assert.deepEqual(await confirm(dated("login"), await shown()), { ok: true });
    const { confirmed, reviewer, sealed } = (await tasksOf(repo)).login.reviewConfirmation;
    assert.deepEqual([confirmed, reviewer, sealed], [true, "Test Person", true]);
  });

  await t.step("a broken task or setting is reported, and the server stays up", async () => {
    repo.write(`${folder}/review.md`, new Uint8Array([0xff, 0xfe, 0, 1]));
    const [overview, check]: Array<Json> = [await bench.get("overview"), await repo.json("check")];
    assert(check.failures.length > 0);
    assert.deepEqual([overview.failures, overview.warnings, overview.tasks.length], [
      check.failures,
      check.warnings,
      check.tasks,
    ]);
    assert.match((await bench.get("task?id=login")).reasons.map(({ message }: Json) => message).join(), /not UTF-8/);
    repo.write(".harness/harness.toml", "commit = = 1\n");
    assert.match((await bench.get("overview")).error, /harness\.toml/);
    repo.remove(".harness/harness.toml");
    assert.equal((await bench.get("overview")).tasks.length, 1);
  });

  await t.step("a taken port and another host are refused", async () => {
    assert.match((await repo.json("dev", "--no-open", "--port", new URL(url).port)).error.message, /it is taken/);
    assert.equal((await repo.json("dev", "--no-open", "--host", "localhost")).error.code, "host-refused");
  });
});

Deno.test("the link goes to a person's terminal, and never to an agent's shell", async () => {
  await using repo = await testRepo();
  {
    await using bench = await startWorkbench(repo, { env: { CODEX_THREAD_ID: "1" } });
    await eventually("it says that the page only reads", () => bench.output().includes("can only read"));
    assert.equal(bench.linkWasGiven(), false);
  }
  async function screenOf(env: Record<string, string>): Promise<string> {
    const child = repo.spawn(["script", "-qec", "harness dev --no-open", "/dev/null"], { env });
    const keyboard = child.stdin.getWriter();
    let screen = "";
    for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
      screen += text;
      if (/key=|can only read/.test(text)) await keyboard.write(Uint8Array.of(3));
    }
    await Promise.all([child.status, child.stderr.cancel(), keyboard.close().catch(() => {})]);
    return screen;
  }
  assert.match(await screenOf({}), /works once: http:\/\/127\.0\.0\.1:\d+\/#key=[0-9a-f]{48}/);
  assert.doesNotMatch(await screenOf({ CLAUDE_CODE_SESSION_ID: "1" }), /key=/);
});
