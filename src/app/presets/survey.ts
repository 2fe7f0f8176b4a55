// Reading presets: `list`, `inspect` and `check`.
import * as Effect from "effect/Effect";
import { deciding, Refused } from "../../domain/errors.ts";
import { usable } from "../../domain/presets/package.ts";
import { checkedRecord, inspectedRecord, listedRecord } from "../../domain/reports/preset_record.ts";
import { Presets } from "../../services/presets.ts";
import { isAllowed } from "./consent.ts";
import { openLibrary, openNamed } from "./open.ts";

export const listPresets = Effect.gen(function* () {
  const { folderOf } = yield* openLibrary;
  return (yield* (yield* Presets).list).map((found) => listedRecord(found, folderOf(found.source, found.id)));
});

export const inspectPreset = Effect.fn("inspectPreset")(function* (typed: string) {
  const found = yield* openNamed(typed);
  const from = yield* deciding(() => usable(found));
  return inspectedRecord(from, yield* isAllowed(from));
});

export const checkPreset = Effect.fn("checkPreset")(function* (typed: string) {
  const found = yield* openNamed(typed);
  const from = usable(found);
  return checkedRecord(found, from instanceof Refused ? undefined : inspectedRecord(from, yield* isAllowed(from)));
});
