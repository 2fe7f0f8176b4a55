import assert from "node:assert/strict";
import * as Schema from "effect/Schema";
import { guardOf } from "../../src/domain/records/guard.ts";
import { recordSchemas } from "../../src/domain/records/schemas.ts";
import { VALIDATE, workInProgress } from "../support/proof.ts";

const VALUES = [undefined, null, 1, 2, true, "", "red", [], ["a"], [1], {}, { a: "passed" }, { a: "b" }, { a: 1 }];

Deno.test("the quick guard agrees with Schema.is on real records, whatever is put in any field", async () => {
  await using work = await workInProgress();
  await work.repo.ok(...VALIDATE.toSpliced(1, 0, "--covers", "test.sh", "--phase", "green"));
  await work.repo.ok("task-complete");
  const { event, run } = recordSchemas();
  for (const [file, schema] of [["events", event], ["evidence", run]] as const) {
    const [quick, exact] = [guardOf<unknown>(schema), Schema.is(schema)];
    for (const line of work.repo.read(`${work.folder}/${file}.jsonl`).trim().split("\n")) {
      const record = JSON.parse(line);
      assert.equal(quick(record), true, line);
      const altered = [...Object.keys(record), "provenance", "unknown"].flatMap((key) =>
        VALUES.map((value) => JSON.parse(JSON.stringify({ ...record, [key]: value })))
      );
      for (const value of [...VALUES, ...altered]) assert.equal(quick(value), exact(value), JSON.stringify(value));
    }
  }
});
