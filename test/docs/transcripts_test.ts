import assert from "node:assert/strict";
import { manual, pageOf } from "./pages.ts";
import { playPage } from "./play.ts";

for (const page of manual()) {
  if (!page.nodes.some((node) => node.type === "code" && node.lang === "console")) continue;
  Deno.test(`${page.path} goes as it says`, () => playPage(page));
}

Deno.test("a page that shows other output, or hides a failure, is found", async () => {
  for (const block of ["$ harness search retry\nFound it", "$ harness task-complete\n..."]) {
    await assert.rejects(playPage(pageOf("a.md", `Text\n\n\`\`\`console\n${block}\n\`\`\``)), /a\.md:3 does not go/);
  }
});
