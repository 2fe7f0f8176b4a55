import * as Effect from "effect/Effect";
import { reading, Refused } from "../../domain/errors.ts";
import { plain } from "../../domain/markdown/inline.ts";
import { readOutline } from "../../domain/markdown/outline.ts";
import { Workspace } from "../../services/workspace.ts";
import { specStatus } from "./status.ts";

export const outlineSpec = Effect.gen(function* () {
  const { reader } = yield* Workspace;
  const spec = yield* specStatus;
  const { path } = spec;
  if (path === undefined) {
    return yield* new Refused({ code: "no-spec", message: "There is no spec here", hint: "harness spec init" });
  }
  const { headings } = yield* reading(() => readOutline(reader.text(path) ?? ""));
  return {
    ...spec,
    headings: headings.map(({ level, title, line }) => ({ level, title: plain(title), line: line.number })),
  };
});
