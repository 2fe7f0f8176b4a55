// What the official client would never send, written straight to the server.
import assert from "node:assert/strict";
import { EXECUTABLE } from "../support/executable.ts";
import { type Json, type Repo, testRepo } from "../support/repo.ts";
import { waiting } from "./support.ts";

const request = (id: number | undefined, method: string, params?: unknown): string =>
  JSON.stringify({ jsonrpc: "2.0", id, method, params });

const greeting = (protocolVersion: string): Array<string> => [
  request(0, "initialize", { protocolVersion, capabilities: {}, clientInfo: { name: "test", version: "1" } }),
  request(undefined, "notifications/initialized"),
];

const parsed = (stdout: string): Array<Json> => stdout.split("\n").slice(0, -1).map((line) => JSON.parse(line));

async function exchange(repo: Repo, lines: ReadonlyArray<string>): Promise<Array<Json>> {
  const { code, stdout, stderr } = await repo.runWith({ stdin: `${lines.join("\n")}\n` }, "mcp");
  assert.deepEqual([code, stderr], [0, ""]);
  return parsed(stdout);
}

Deno.test("the MCP server", async (t) => {
  await using repo = await testRepo({ init: false });

  await t.step("answers malformed input with the protocol's errors, and goes on", async () => {
    const cases: ReadonlyArray<readonly [line: string, answer?: string]> = [
      ["{oops", "null -32700"],
      [`"${"x".repeat(5_000_000)}"`, "null -32700"],
      ["42", "null -32600"],
      ["[]", "null -32600"],
      ['{"jsonrpc":"2.0","id":null,"method":"ping"}', "null -32600"],
      [request(1, "tools/dance"), "1 -32601"],
      [request(2, "tools/call"), "2 -32602"],
      [request(3, "tools/call", { name: "review-confirm" }), "3 -32602"],
      [request(4, "tools/call", { name: "task-log", arguments: { message: [] } }), "4 -32602"],
      [request(5, "tools/call", { name: "next", arguments: "all" }), "5 -32602"],
      [request(undefined, "notifications/unheard-of")],
      [request(undefined, "notifications/cancelled", { requestId: 99 })],
      [`${request(6, "ping")}\r`, "6 ok"],
      [request(7, "tools/call", { name: "next" }), "7 ok"],
    ];
    const answers = await exchange(repo, [...greeting("2025-06-18"), ...cases.map(([line]) => line)]);
    assert.deepEqual(
      answers.map(({ id, error }) => `${id} ${error?.code ?? "ok"}`).sort(),
      ["0 ok", ...cases.flatMap(([, answer]) => answer ?? [])].sort(),
    );
  });

  await t.step("agrees on a version, and takes a batch in the one that has them", async () => {
    assert.equal((await exchange(repo, greeting("1999-01-01")))[0].result.protocolVersion, "2025-11-25");
    const [hello, batch] = await exchange(repo, [
      ...greeting("2025-03-26"),
      `[${request(1, "ping")},${request(2, "tools/list")}]`,
    ]);
    assert.equal(hello.result.protocolVersion, "2025-03-26");
    assert.deepEqual(batch.map(({ id }: Json) => id).sort(), [1, 2]);
  });

  await t.step("needs no greeting in the stateless version", async () => {
    const _meta = {
      "io.modelcontextprotocol/protocolVersion": "2026-07-28",
      "io.modelcontextprotocol/clientCapabilities": {},
    };
    const [{ result }] = await exchange(repo, [request(1, "tools/call", { name: "next", _meta })]);
    assert.match(result.content[0].text, /^harness start/);
  });

  for (const ending of ["end of input", "SIGTERM"] as const) {
    await t.step(`takes a running command with it at ${ending}`, async () => {
      const command = waiting(repo, ending.slice(0, 3));
      const server = repo.spawn([...EXECUTABLE, "mcp"]);
      const input = server.stdin.getWriter();
      const lines = [
        ...greeting("2025-11-25"),
        request(1, "tools/call", { name: "validate", arguments: command.input }),
      ];
      await input.write(new TextEncoder().encode(`${lines.join("\n")}\n`));
      await command.started();
      if (ending === "SIGTERM") server.kill(ending);
      else await input.close();
      const { code, stdout } = await server.output();
      await input.close().catch(() => {});
      assert.equal(code, 0);
      assert.match(parsed(new TextDecoder().decode(stdout)).at(-1).result.content[0].text, /interrupted/);
      assert(!await command.isAlive());
    });
  }
});
