// contract.yaml. The JSON Schema for editors is made from this.
import * as Schema from "effect/Schema";
import { DIMENSIONS, LEVELS } from "../risk/levels.ts";

export const Text = Schema.String.check(Schema.isPattern(/\S/u, { expected: "some text" }));
export const listOf = <Item extends Schema.Top>(item: Item) => Schema.optionalKey(Schema.Array(item));
export const oneOf = <const Values extends ReadonlyArray<string>>(...values: Values) => Schema.Literals(values);
const id = (prefix: string) =>
  Schema.String.check(Schema.isPattern(new RegExp(`^${prefix}-\\d+$`, "u"), { expected: `an id such as ${prefix}-1` }));

const Strategy = oneOf("unit", "integration", "e2e", "regression", "concurrency", "security", "contract", "manual");

const Tests = listOf(Text.annotate({ description: "A test file from the repository's root, or file::test name" }));

const TestPlan = Schema.Struct({
  strategies: listOf(Strategy),
  cases: listOf(Schema.Struct({
    id: id("TC"),
    type: oneOf("happy_path", "negative", "boundary", "regression", "invariant", "concurrency", "security", "contract"),
    strategy: Strategy,
    description: Text,
    tests: Tests,
  })),
});

const Observability = Schema.Struct({
  version: Schema.optionalKey(Schema.Literal(1)),
  required: Schema.Union([Schema.Boolean, Schema.Literal("not_assessed")]),
  applicability: Schema.optionalKey(Schema.Struct({ reasons: listOf(Text), inspected_paths: listOf(Text) })),
  business_keys: listOf(Text),
  failure_boundaries: listOf(Text),
  critical_events: listOf(Text),
  state_transitions: listOf(Schema.Struct({ business_key: Text, from: Text, to: Text, trigger: Text })),
  external_dependencies: listOf(
    Schema.Struct({ name: Text, operations: listOf(Text), required_context: listOf(Text) }),
  ),
  sensitive_data: Schema.optionalKey(Schema.Struct({ policy: Text, prohibited: listOf(Text) })),
  bug_fix: Schema.optionalKey(Schema.Struct({
    observability_gap: Schema.Boolean,
    basis: Text,
    missing_information: listOf(Text),
    improvement: Schema.optionalKey(Text),
  })),
});

const rating = Schema.optionalKey(Schema.Literals(DIMENSIONS.data));

export const Contract = Schema.Struct({
  risk: Schema.Struct({
    level: Schema.Literals(LEVELS),
    dimensions: Schema.optionalKey(Schema.Struct({
      scope: Schema.optionalKey(Schema.Literals(DIMENSIONS.scope)),
      contract: rating,
      data: rating,
      authorization: rating,
      security: rating,
      concurrency: rating,
      deployment: rating,
    })),
  }).annotate({ description: "Written by harness classify" }),
  requirements: listOf(Schema.Struct({
    id: id("REQ"),
    statement: Text,
    priority: oneOf("must", "should", "could"),
    type: Schema.optionalKey(oneOf("feature", "bugfix", "refactor", "nonfunctional")),
    source: Schema.optionalKey(oneOf("user", "spec")),
    tests: Tests,
    test_plan: Schema.optionalKey(TestPlan),
  })),
  invariants: listOf(Schema.Struct({
    id: id("INV"),
    statement: Text,
    category: oneOf(
      "correctness",
      "transaction",
      "concurrency",
      "idempotency",
      "security",
      "authorization",
      "state_machine",
      "recovery",
      "data_consistency",
      "architecture",
    ),
    severity: oneOf("critical", "major", "minor"),
    verification: Schema.optionalKey(Text),
    tests: Tests,
    test_plan: Schema.optionalKey(TestPlan),
  })),
  observability: Schema.optionalKey(Observability),
  scope: Schema.optionalKey(Schema.Struct({ owned_paths: listOf(Text) })),
}).annotate({ title: "A harness task's contract" });
export type Contract = typeof Contract.Type;
