import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { EXECUTABLE } from "../support/executable.ts";
import type { Json, Repo } from "../support/repo.ts";

/** The official client, on a server in the repository's main checkout. `always` goes into every call. */
export async function connect(repo: Repo, always: object = {}) {
  const [command = "", ...args] = EXECUTABLE;
  const client = new Client({ name: "test", version: "1" });
  const complaints: Array<Error> = [];
  client.onerror = (error) => complaints.push(error);
  await client.connect(new StdioClientTransport({ command, args: [...args, "mcp"], cwd: repo.root, env: repo.env }));
  const expecting = (isError: boolean) => async (name: string, input: object = {}): Promise<string> => {
    const result: Json = await client.callTool({ name, arguments: { ...always, ...input } });
    const { text } = result.content[0];
    assert.equal(result.isError ?? false, isError, `${name}: ${text}`);
    return text;
  };
  return {
    client,
    ok: expecting(false),
    refused: expecting(true),
    async [Symbol.asyncDispose]() {
      await client.close();
      assert.deepEqual(complaints, []);
    },
  };
}

export async function until(holds: () => boolean): Promise<void> {
  for (let turn = 0; !holds(); turn++) {
    assert(turn < 3000, `It never came to: ${holds}`);
    await new Promise((resume) => setTimeout(resume, 20));
  }
}

/** A command that says its process id in a file beside the repository, and then waits. */
export const waiting = (repo: Repo, file: string) => ({
  input: { why: "waits", shell: true, argv: [`echo $$ >../${file}.new; mv ../${file}.new ../${file}; exec sleep 600`] },
  started: () => until(() => repo.exists(`../${file}`)),
  isAlive: async () => (await repo.exec(["sh", "-c", `kill -0 $(cat ../${file})`])).code === 0,
});
