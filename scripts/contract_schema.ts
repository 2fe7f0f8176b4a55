// Writes schemas/contract.schema.json, for editors: `npm run schema`.
import * as Schema from "effect/Schema";
import { Contract } from "../src/domain/contracts/schema.ts";

export function contractSchema(): string {
  const { schema, definitions } = Schema.toJsonSchemaDocument(Contract, { onExcessProperty: "error" });
  const $defs = Object.keys(definitions).length > 0 ? definitions : undefined;
  return `${JSON.stringify({ $schema: "https://json-schema.org/draft/2020-12/schema", ...schema, $defs }, null, 2)}\n`;
}

if (import.meta.main) {
  Deno.writeTextFileSync(new URL("../schemas/contract.schema.json", import.meta.url), contractSchema());
}
