import assert from "node:assert/strict";
import { layoutV1, layoutV2 } from "../../src/domain/project/layout.ts";
import { ownedBy } from "../../src/domain/proof/owned.ts";

const LAYOUTS = [{
  layout: layoutV1,
  owned: [
    "docs/09-PLANNING/TASKS/a/progress.md",
    "docs/09-PLANNING/MODULES/m/module_plan.md",
    "docs/09-PLANNING/Module-Registry.md",
    "docs/09-PLANNING/generated/index.md",
    "docs/Harness-Ledger.md",
    "docs/10-WALKTHROUGH/Closeout-SSoT.md",
    "docs/01-GOVERNANCE/lessons/a.md",
    ".harness-local/lock",
    ".ai/hk/a/summary.md",
    "harness-dashboard.html",
    "tmp/harness-dashboard-old/index.html",
  ],
  product: [".harness/harness.toml", layoutV1.manifest, "docs/a.md", "docs/09-PLANNING/TASKS2/a", "tmp/a", ".ai/a"],
}, {
  layout: layoutV2({ harnessRoot: "h" }),
  owned: ["h/planning/external/a/b", "h/governance/archive/tasks/a/b", "h/governance/archive/releases/1/tasks/a/b"],
  product: ["h/harness.yaml", "h/governance/standards/a.md", "docs/Harness-Ledger.md", "../harness-dashboard.html"],
}, {
  layout: layoutV2({ generatedRoot: "" }),
  owned: ["Harness-Ledger.md"],
  product: ["src/main.ts"],
}];

Deno.test("the tool owns its tasks and tables, and nothing else", () => {
  for (const { layout, owned, product } of LAYOUTS) {
    assert.deepEqual([...owned, ...product].filter(ownedBy(layout)), owned);
  }
});
