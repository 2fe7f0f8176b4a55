// What a migration task's bundle says of its session, beyond the session itself.
import * as Effect from "effect/Effect";
import { sessionFailures } from "../../domain/migration/verify.ts";
import { objectOf } from "../../domain/objects.ts";
import { MIGRATION_COUNTERS } from "../../domain/presets/bundle.ts";
import { jsonText } from "../../domain/presets/evidence.ts";
import type { Preset } from "../../domain/presets/preset.ts";
import type { Values } from "../../domain/presets/values.ts";
import { quiet } from "./guards.ts";
import { verifyMigration } from "./verify.ts";

const LATER_PHASES = ["mechanical-scaffold", "semantic-reconstruction", "cutover-review"];

export const observeMigration = Effect.fnUntraced(function* ({ id, version }: Preset, session: Values) {
  // Its target was checked as it was read, and its paths have since been made fit to commit.
  const onItsFace = sessionFailures(session, () => true);
  const { failures, warnings } = onItsFace.length > 0
    ? { failures: onItsFace, warnings: [] }
    : yield* verifyMigration(session, false, quiet);
  const status = failures.length > 0 ? "fail" : "pass";
  const plan = objectOf(session.plan);
  const summary = objectOf(plan.summary);
  const { sha256 } = objectOf(session.dashboard);
  return {
    "migration-verify": jsonText({ operation: "migrate-verify", status, result: session.result, failures, warnings }),
    "migration-ledger": jsonText({
      schemaVersion: "legacy-migration-ledger/v2",
      preset: id,
      presetVersion: version,
      phases: [
        { id: "baseline", state: status === "pass" ? "done" : "blocked" },
        ...LATER_PHASES.map((id) => ({ id, state: "planned" })),
      ],
      counters: Object.fromEntries([...MIGRATION_COUNTERS, "fullCutoverEligible"].map((key) => [key, summary[key]])),
      queue: plan.taskActions ?? [],
    }),
    "dashboard-hash": sha256 ? `sha256:${sha256}\n` : "missing\n",
  };
});
