import assert from "node:assert/strict";
import * as Result from "effect/Result";
import { readDocument, unfenced } from "../../src/domain/contracts/document.ts";
import { Contract } from "../../src/domain/contracts/schema.ts";
import { statedLevel, termsDigest } from "../../src/domain/risk/risk_block.ts";

const TEXT = "risk:\n  level: Q2\nrequirements:\n  - id: REQ-1\n    statement: 重试一次\n    priority: must\n";
const VALUE = { risk: { level: "Q2" }, requirements: [{ id: "REQ-1", statement: "重试一次", priority: "must" }] };
const read = (text: string) => readDocument(text, Contract, "invalid");

Deno.test("line ends and a BOM change neither a contract, nor its level, nor its terms", async () => {
  for (const text of [TEXT.replaceAll("\n", "\r\n"), TEXT.replaceAll("\n", "\r"), `\uFEFF${TEXT}`, TEXT.trimEnd()]) {
    assert.deepEqual(Result.getOrThrow(await read(text)), VALUE);
    assert.equal(statedLevel(text), "Q2");
    assert.equal(termsDigest(text), termsDigest(TEXT));
  }
});

Deno.test("a document in a Markdown fence is read, and its faults keep their lines", async () => {
  const fenced = (text: string) => read(unfenced(`\n\`\`\`yaml\n${text}\`\`\`\n`));
  assert.deepEqual(Result.getOrThrow(await fenced(TEXT)), VALUE);
  assert.deepEqual(Result.merge(await fenced(TEXT.replace("REQ-1", "R1").replace("must", "Must"))), [
    { code: "invalid", line: 6, message: "requirements[0].id: must be an id such as REQ-1" },
    { code: "invalid", line: 8, message: 'requirements[0].priority: must be "must" | "should" | "could"' },
  ]);
});
