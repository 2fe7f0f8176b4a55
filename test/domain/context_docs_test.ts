import assert from "node:assert/strict";
import { checkContextDocs } from "../../src/domain/checks/context_docs.ts";
import { layoutV1, layoutV2 } from "../../src/domain/project/layout.ts";
import { joinPath } from "../../src/domain/project/paths.ts";
import { BINARY, memoryReader } from "../support/memory_reader.ts";

const TYPE = "Context Doc Type: note\n";
const FULL = `${TYPE}Source Evidence: src/\nLast Verified: today\nConfidence: high\n`;
const CONTRACT = "Contract Type, Auth, Payload, Errors, Contract Tests";

type Area = keyof typeof layoutV1.context;

const CASES: ReadonlyArray<readonly [area: Area, file: string, text: string, ...lacks: Array<string>]> = [
  ["architecture", "map.md", FULL],
  ["architecture", "deep/map.md", "", "Context Doc Type", "Source Evidence, Last Verified, Confidence"],
  ["architecture", "map.md", FULL.replace("note", ""), "Context Doc Type"],
  ["architecture", "map.md", FULL.replace("today", ""), "Last Verified"],
  ["architecture", "map.md", FULL.replace("high", "highly unsure"), "Confidence"],
  ["architecture", "map.md", FULL.replace("Confidence: high", "**confidence:** `Low` (a guess)")],
  ["architecture", "map.md", `${TYPE}| Source Evidence | Last Verified | Confidence |`],
  ["architecture", "map.md", `${TYPE}Last Verified | Source Evidence | Confidence\r\n`],
  ["architecture", "map.md", "上下文文档类型：图\n来源证据\n最近验证：今天\n信心：中"],
  ["architecture", "_archive/map.md", ""],
  ["architecture", "map.txt", ""],
  ["architecture", "service-catalog.md", `${FULL}Interfaces`, "Service / Component"],
  ["development", "service-catalog.md", FULL],
  ["development", "external-context/_blank.md", `${FULL}Mock / Stub`, "Development Use, Do Not Assume"],
  ["integrations", "README.md", TYPE],
  ["integrations", "README.md", "", "Context Doc Type"],
  ["integrations", "billing.md", FULL, CONTRACT],
  ["integrations", "billing.md", FULL + CONTRACT],
  ["integrations", "third-party/maps.md", FULL, CONTRACT],
  ["integrations", "_blank.md", FULL],
  ["integrations", "notes/billing.md", FULL],
];

Deno.test("a context document needs the markers of its place, in either layout", () => {
  for (const layout of [layoutV1, layoutV2()]) {
    for (const [area, name, text, ...lacks] of CASES) {
      const file = joinPath(layout.context[area], name);
      assert.deepEqual(
        checkContextDocs(layout, memoryReader({ [file]: text })).map((p) => [p.level, p.file, p.message]),
        lacks.map((names) => ["contract", file, `context document lacks ${names}`]),
        `${file}: ${text}`,
      );
    }
  }
});

Deno.test("an unreadable context document fails, and the others are still checked", () => {
  const reader = memoryReader({ "docs/03-ARCHITECTURE/A.md": BINARY, "docs/03-ARCHITECTURE/README.md": "" });
  assert.deepEqual(checkContextDocs(layoutV1, reader).map(({ code, level }) => [code, level]), [
    ["unreadable-file", "failure"],
    ["context-doc-type-missing", "contract"],
  ]);
});
