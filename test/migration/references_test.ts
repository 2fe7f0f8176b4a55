import assert from "node:assert/strict";
import { relocating, withMovedReferences } from "../../src/domain/migration/references.ts";

Deno.test("only references to what has moved, or from what has moved, are rewritten", () => {
  const relocate = relocating([{ from: "docs/old", to: "new/deep/er" }, { from: "docs/old/one", to: "one" }]);
  const file = { from: "docs/old/a.md", to: "new/deep/er/a.md" };
  const exists = (path: string): boolean => ["docs/guide.md", "docs/old/b.md", "docs/old/one"].includes(path);
  const cases: ReadonlyArray<readonly [string, string?]> = [
    ["See docs/old/b.md.", "See new/deep/er/b.md."],
    ["`./docs/old/`, TARGET:docs/old/one/x", "`./new/deep/er/`, TARGET:one/x"],
    ["见docs/old/说明.md", "见new/deep/er/说明.md"],
    ['[g](../guide.md#top "Guide")', '[g](../../../docs/guide.md#top "Guide")'],
    ["[o](one/) [r](docs/old/b.md)", "[o](../../../one/) [r](new/deep/er/b.md)"],
    ["[b](./b.md) [gone](../gone.md) [out](../../../x.md) [top](#top)"],
    ["docs/older docs/guide.md site/docs/old ../docs/old [w](https://example.com/docs/old)"],
  ];
  for (const [text, expected = text] of cases) {
    assert.equal(withMovedReferences(text, file, relocate, exists), expected);
  }
});
