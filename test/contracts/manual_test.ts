import assert from "node:assert/strict";
import { sourcePath } from "../support/executable.ts";
import { testRepo } from "../support/repo.ts";

const MANUAL = Deno.readTextFileSync(sourcePath("docs/contracts.md"));
const CONFIRM = "$ harness review-confirm\n...\n";

/** The fenced blocks of some text, each with the file's name that stands above it, if one does. */
const blocksOf = (text: string) =>
  Array.from(text.matchAll(/^(?:`([\w.]+)`:\n\n)?```\w+\n(.*?)^```/gms), ([, file, body = ""]) => ({ file, body }));

Deno.test("the manual's Q2 task goes as the manual says, and its CI file is accepted", async () => {
  const blocks = blocksOf(/^## A Q2 task$.*?^## /ms.exec(MANUAL)?.[0] ?? "");
  const given = blocks.splice(0, 2);
  await using repo = await testRepo({ files: Object.fromEntries(given.map(({ file, body }) => [file, body])) });
  for (const { file, body } of blocks) {
    if (file !== undefined) {
      repo.write(await repo.sh(`ls docs/09-PLANNING/TASKS/*/${file}`), body);
      continue;
    }
    if (body.startsWith(CONFIRM)) {
      const ci = blocksOf(MANUAL).find(({ file }) => file === "ci.json")?.body ?? "";
      const head = await repo.git("rev-parse", "HEAD");
      const id = await repo.sh("ls docs/09-PLANNING/TASKS");
      repo.write(
        "../ci.json",
        ci.replace(/<the task.*>/, id).replaceAll("<the full commit id>", head).replace(/<64.*>/g, "0".repeat(64)),
      );
      await repo.ok("evidence", "attach", "--result-file", "../ci.json", "--junit", "report.xml");

      const { code, stdout } = await repo.atTerminal(["review-confirm"], id);
      assert.equal(code, 0, stdout);
    }
    await repo.transcript(body.replace(CONFIRM, ""));
  }
  assert.equal((await repo.json("gate")).stage, "DONE");
});
