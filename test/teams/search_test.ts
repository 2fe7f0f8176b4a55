import assert from "node:assert/strict";
import { searchFor } from "../../src/domain/search/search.ts";
import { dated, folderOf, idOf } from "../support/fixtures.ts";
import { type Json, testRepo } from "../support/repo.ts";

const DOCUMENTS = [
  ["a", "# Login\r\n\r\nRetry a LOGIN once\r\nuse a\\[0\\] (v1.2)\r\n"],
  ["b", "# Login\n登录超时后重试\nÉCHEC"],
] as const;

const QUERIES = [
  ["login", "a:1 a:3"],
  ["retry login", "a:3"],
  ["retry 超时", "a:3 b:2"],
  ["retry nothing", ""],
  ["échec", "b:3"],
  ["a[0] (v1.2)", "a:4"],
  ["v1.*", ""],
  ["\\", "a:4"],
  [" ", ""],
] as const;

Deno.test("a search needs every word, and gives the lines with the most of them", () => {
  for (const [query, places] of QUERIES) {
    assert.equal(searchFor(query)(DOCUMENTS).map(({ path, line }) => `${path}:${line}`).join(" "), places, query);
  }
  const [hit] = searchFor("needle")([["a", `${"😀".repeat(500)} needle ${"😀".repeat(500)}`]]);
  assert(hit?.excerpt.isWellFormed() && hit.excerpt.length < 130 && /^….*needle.*…$/.test(hit.excerpt));
});

Deno.test("lines that only repeat a task's name are left out, unless there is no other", () => {
  const lines = (text: string) => searchFor("pay")([["a", text]], "03-04-pay").map(({ line }) => line);
  assert.deepEqual(lines("Key: 03-04-pay\nWe pay once\nIn 03-04-pay/review.md"), [2]);
  assert.deepEqual(lines("Key: 03-04-pay\nIn 03-04-pay/review.md"), [1]);
});

Deno.test("search finds documents, published and waiting notes, and lessons", async () => {
  const lesson = "docs/01-GOVERNANCE/lessons/L-1.md";
  await using repo = await testRepo({ files: { [lesson]: "# Keys\n\nA 超时 can hide a charge.\n" } });
  await repo.ok("new-task", dated("pay"), "--budget", "simple", "--plan", "Survive a 超时");
  await repo.ok("context", "--task", "pay", "First line\nthe bank's 超时 is 5 s");
  await repo.ok("task-start", "pay");
  await repo.ok("context", "网关超时");
  const { hits } = await repo.json("search", "超时");
  assert.deepEqual(hits.map(({ task, file, excerpt }: Json) => [task, file.replace(/pending\/.*\//, ""), excerpt]), [
    [null, lesson, "A 超时 can hide a charge."],
    [idOf("pay"), `${folderOf("pay")}/brief.md`, "Survive a 超时"],
    [idOf("pay"), `${folderOf("pay")}/events.jsonl`, "First line the bank's 超时 is 5 s"],
    [idOf("pay"), ".harness-local/events.jsonl", "网关超时"],
  ]);
  for (const { file, line } of hits) assert.match(repo.read(file).split("\n")[line - 1] ?? "", /超时/);
  await repo.transcript(`
    $ harness search 超时 --limit 1
    ${lesson}:3: A 超时 can hide a charge.
    ! hint: 1 of 4 lines. Add a word, or raise --limit.
    $ harness search committedIn
    ! Nothing matches.
  `);
  for (const args of [[], ["x", "--limit", "0"]]) assert.equal((await repo.run("search", ...args)).code, 2);
});
