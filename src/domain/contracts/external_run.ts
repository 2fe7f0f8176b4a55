// The file in which a CI job tells of a run that it made.
import * as Schema from "effect/Schema";
import { Text } from "./schema.ts";

const Time = Schema.String.check(
  Schema.makeFilter((text: string) => !Number.isNaN(Date.parse(text)), {
    expected: "a time such as 2027-01-02T09:30:00Z",
  }),
);
const Sha256 = Schema.String.check(Schema.isPattern(/^[0-9a-f]{64}$/, { expected: "a SHA-256 in hex" }));

export const ExternalRun = Schema.Struct({
  task: Text,
  command: Text,
  exit_code: Schema.Int,
  started_at: Time,
  ended_at: Time,
  commit: Text,
  fingerprint: Schema.optionalKey(Sha256),
  stdout_sha256: Sha256,
  stderr_sha256: Sha256,
  provenance: Schema.Struct({ provider: Text, run_id: Schema.Union([Text, Schema.Int]), url: Text, commit: Text }),
});
