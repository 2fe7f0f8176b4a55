import assert from "node:assert/strict";
import manifest from "../../package.json" with { type: "json" };
import published from "../../schemas/contract.schema.json" with { type: "json" };
import { contractSchema } from "../../scripts/contract_schema.ts";

Deno.test("the contract's JSON Schema is current, and in the package", () => {
  assert.deepEqual(published, JSON.parse(contractSchema()), "Run: npm run schema");
  assert.equal(published.properties.requirements.items.properties.id.pattern, "^REQ-\\d+$");
  assert(manifest.files.includes("schemas"));
});
