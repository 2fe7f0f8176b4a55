import assert from "node:assert/strict";
import fc from "fast-check";
import { Draft } from "../../src/domain/changes/draft.ts";
import { isWithin, joinPath } from "../../src/domain/project/paths.ts";
import type { Reader } from "../../src/domain/project/reader.ts";
import { memoryReader } from "../support/memory_reader.ts";

const filesIn = (reader: Reader, folder = ""): Array<[string, string | undefined]> =>
  reader.list(folder).flatMap(({ name, kind }) => {
    const path = joinPath(folder, name);
    return kind === "folder" ? filesIn(reader, path) : [[path, reader.text(path)]];
  });

Deno.test("a draft reads as its files would after any run of writes, removals and moves", () => {
  const folder = fc.array(fc.constantFrom("a", "b", "c"), { minLength: 1, maxLength: 3 }).map((all) => all.join("/"));
  const step = fc.tuple(fc.constantFrom("write", "remove", "move"), folder, folder);
  const agrees = fc.property(fc.array(folder), fc.array(step, { maxLength: 12 }), (folders, steps) => {
    let model = new Map(folders.map((path) => [`${path}/file`, path]));
    const draft = new Draft(memoryReader(Object.fromEntries(model)));
    for (const [verb, one, other] of steps) {
      if (verb === "write") {
        draft.write(`${one}/file`, other);
        model.set(`${one}/file`, other);
      } else if (verb === "remove" && model.delete(`${one}/file`)) draft.remove(`${one}/file`);
      else if (verb === "move" && draft.kind(one) && !draft.kind(other) && !isWithin(other, one)) {
        draft.move(one, other);
        model = new Map([...model].map(([at, text]) => [isWithin(at, one) ? other + at.slice(one.length) : at, text]));
      }
    }
    assert.deepEqual(new Map(filesIn(draft)), model);
  });
  fc.assert(agrees, { seed: 5, numRuns: 500 });
});
