import assert from "node:assert/strict";
import { sourcePath } from "../support/executable.ts";
import { testRepo } from "../support/repo.ts";

const PROGRAM = "#!/bin/sh\necho new\n";
const SUM = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(PROGRAM))).toHex();
const ASSETS = ["linux-x64", "linux-arm64", "macos-x64", "macos-arm64"].map((system) => `harness-${system}`);
const SUMS = ASSETS.map((name) => `${SUM}  ${name}\n`).join("");

const CASES: ReadonlyArray<{ name: string; sums?: string; program?: string; error?: RegExp }> = [
  { name: "replaces the old executable", sums: SUMS, program: PROGRAM },
  { name: "refuses a wrong checksum", sums: SUMS, program: `${PROGRAM}#`, error: /checksum of harness-.* is wrong/ },
  { name: "refuses a file with no checksum", sums: "", program: PROGRAM, error: /SHA256SUMS does not list/ },
  { name: "refuses a release with no checksums", program: PROGRAM, error: /Cannot download .*SHA256SUMS/ },
  { name: "reports a missing file", sums: SUMS, error: /Cannot download .*harness-/ },
];

for (const { name, sums, program, error } of CASES) {
  Deno.test(`install.sh ${name}`, async () => {
    await using repo = await testRepo({ init: false, repository: false });
    await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
      const body = url.endsWith("/SHA256SUMS") ? sums : program;
      return new Response(body, { status: body === undefined ? 404 : 200 });
    });
    const folder = `${repo.home}/.local/bin`;
    repo.write(`${folder}/harness`, "old");
    const env = { HARNESS_RELEASE_URL: `http://127.0.0.1:${server.addr.port}/v1` };
    const { code, stderr } = await repo.exec(["/bin/sh", sourcePath("install.sh")], { env });

    assert.match(stderr, error ?? /^$/);
    assert.equal(code, error ? 1 : 0);
    assert.equal(await repo.sh(`ls -A '${folder}'`), "harness");
    if (error) assert.equal(repo.read(`${folder}/harness`), "old");
    else assert.equal(await repo.sh(`'${folder}/harness'`), "new");
  });
}
