// The records of events.jsonl and evidence.jsonl. Each has a format version, and an id that needs no counter.
import * as Schema from "effect/Schema";
import { NOTE_KINDS, RUN_KINDS, SEVERITIES, SKIPPABLE, SPEC_IMPACTS } from "./kinds.ts";
import { ACTIONS, ASSESSMENTS, CONCLUSIONS, FINDING_STEPS, LEVELS } from "../risk/levels.ts";

/** Built on first use, because most commands read no record and all pay for start-up. */
export function recordSchemas() {
  const [Text, Flag, Count] = [Schema.String, Schema.Boolean, Schema.Number];
  const Texts = Schema.Array(Text);
  const Maybe = Schema.NullOr(Text);
  /** Content hashes by path. */
  const Hashes = Schema.Record(Text, Text);
  const record = <const Type extends string, Fields extends Schema.Struct.Fields>(type: Type, fields: Fields) =>
    Schema.Struct({ v: Schema.Literal(1), id: Text, at: Text, type: Schema.Literal(type), ...fields });

  /** What a reviewer saw: the task's own documents by name, and the paths that it changed. */
  const Reviewed = { documents: Hashes, paths: Hashes };
  /** Where the project lists its reviewers. */
  const Signable = { signature: Schema.optionalKey(Text) };

  return {
    event: Schema.Union([
      /** Work began, or began anew. `committedIn` is the task's folder, if this record went straight into a commit. */
      record("started", {
        base: Maybe,
        branch: Maybe,
        inRepository: Flag,
        committedIn: Maybe,
        budget: Text,
        carried: Texts,
        /** What was dirty already, and so the user's. */
        dirty: Schema.optionalKey(Hashes),
        /** The `base` of each child repository. */
        children: Schema.optionalKey(Schema.Record(Text, Text)),
        /** Whether the task was closed until now. */
        reopens: Schema.optionalKey(Flag),
      }),
      record("note", { kind: Schema.Literals(NOTE_KINDS), text: Text }),
      record("decision", { text: Text, specImpact: Schema.Literals(SPEC_IMPACTS), specRefs: Texts }),
      /** Names runs, so that deleting one from the other file shows. */
      record("published", { runs: Texts }),
      record("dismissed", { run: Text, command: Text, status: Text, reason: Text }),
      record("review", { backend: Text, reviewer: Text, summary: Text, disposition: Text, name: Maybe, ...Reviewed }),
      record("artifact", {
        kind: Text,
        label: Text,
        name: Text,
        sha256: Text,
        bytes: Count,
        copied: Flag,
        redaction: Text,
        /** Where in the task's folder a copy is. */
        published: Maybe,
      }),
      record("checkpoint", { fingerprint: Text, gitSha: Maybe, excluded: Hashes, reason: Text }),
      record("skip", {
        check: Schema.Literals(SKIPPABLE),
        label: Text,
        reason: Text,
        mitigation: Text,
        fingerprint: Text,
      }),
      /** Files that the tool wrote among the product's, each with the entry that the product had there before. */
      record("exported", { entries: Hashes }),
      record("classified", { level: Schema.Literals(LEVELS), dimensions: Hashes, reason: Text }),
      /** The contract's terms as work began or, with the reason, as they were amended. */
      record("contract", { digest: Text, amended: Maybe }),
      /** One step of a finding. `source` is the review that proposed it, and that can close it. */
      record("finding", {
        finding: Text,
        step: Schema.Literals(FINDING_STEPS),
        severity: Schema.Literals(SEVERITIES),
        summary: Text,
        target: Maybe,
        source: Schema.NullOr(Schema.Struct({ kind: Schema.Literals(ASSESSMENTS), key: Text, checks: Texts })),
        test: Maybe,
        run: Maybe,
        note: Text,
      }),
      record("assessed", {
        kind: Schema.Literals(ASSESSMENTS),
        fingerprint: Text,
        documents: Hashes,
        verdicts: Hashes,
        failed: Texts,
        inputs: Texts,
      }),
      /** There was nothing to fix, so there is no RED run. */
      record("existing", {
        reference: Text,
        sha: Text,
        conclusion: Schema.Literals(CONCLUSIONS),
        reason: Text,
        acceptDiff: Flag,
        differing: Texts,
        origin: Schema.NullOr(Schema.Struct({ sha: Text, author: Text, time: Text })),
        untraceable: Maybe,
        fingerprint: Text,
      }),
      record("adopted", { paths: Hashes }),
      record("authorization", { action: Schema.Literals(ACTIONS), granted: Flag, by: Text, ...Signable }),
      /** A person's confirmation, bound to what they saw. */
      record("seal", { digest: Text, ...Reviewed, ...Signable }),
      /** A reviewer sent the work back, having seen this of it. */
      record("returned", { reason: Text, ...Reviewed }),
      /** The task went back to work, so that no earlier confirmation counts. */
      record("reworked", { confirmation: Text, reason: Text }),
      /** The folder came back from an archive, so the commit that brought it here is not where the work began. */
      record("moved", {}),
      /** What the task is judged by from now on. */
      record("closed", {
        fingerprint: Maybe,
        paths: Hashes,
        evidence: Texts,
        /** Those of the paths that Git did not track yet, and perhaps was never meant to. */
        untracked: Schema.optionalKey(Texts),
      }),
    ]),
    run: record("run", {
      /** Only `validate` runs count as proof, for or against. */
      mode: Schema.Literals(["validate", "capture"]),
      kind: Schema.Literals(RUN_KINDS),
      why: Text,
      check: Maybe,
      /** The same for every run of one command in one folder. */
      key: Text,
      command: Text,
      argv: Texts,
      shell: Flag,
      /** Whether `argv` can be run as it stands: no secret or absolute path was taken out of it. */
      exact: Flag,
      cwd: Text,
      target: Text,
      branch: Maybe,
      gitSha: Maybe,
      dirtyBefore: Flag,
      dirtyAfter: Flag,
      status: Schema.Literals(["passed", "failed", "timed-out", "interrupted", "not-started"]),
      exitCode: Count,
      startedAt: Text,
      endedAt: Text,
      durationMs: Count,
      timeoutSeconds: Schema.NullOr(Count),
      timedOut: Flag,
      transcript: Maybe,
      transcriptBytes: Count,
      truncated: Flag,
      redaction: Schema.Literals(["builtin", "external", "raw"]),
      redactions: Count,
      /** The product's fingerprint on either side of the run, and the first paths that the run itself changed. */
      before: Text,
      after: Text,
      edited: Texts,
      /** The first of the task's changed paths, as the run found them. */
      paths: Hashes,
      /** The tests that the caller named, and what the run showed of those and of the contract's. */
      covers: Schema.optionalKey(Texts),
      tests: Schema.optionalKey(Schema.Record(Text, Schema.Literals(["passed", "failed", "skipped", "broken"]))),
      phase: Schema.optionalKey(Schema.Literals(["red", "green"])),
      finding: Schema.optionalKey(Text),
      /** Whether it was to write a report, wherever that is and whether or not it did. */
      byReport: Schema.optionalKey(Flag),
      /** The report that it wrote, which is no part of the product. */
      junit: Schema.optionalKey(Text),
      /** For a run that CI made. `inputs` are the files that told of it. */
      provenance: Schema.optionalKey(
        Schema.Struct({
          provider: Text,
          runId: Text,
          url: Text,
          stdoutSha256: Text,
          stderrSha256: Text,
          inputs: Texts,
        }),
      ),
    }),
  };
}

type Schemas = ReturnType<typeof recordSchemas>;
export type TaskEvent = Schemas["event"]["Type"];
export type Run = Schemas["run"]["Type"];
export type EventOf<Type extends TaskEvent["type"]> = Extract<TaskEvent, { readonly type: Type }>;
export type Hashes = Run["paths"];

export type Stamp = Pick<Run, "v" | "id" | "at">;
export type Unstamped<R> = R extends Stamp ? Omit<R, keyof Stamp> : never;
