import { confine } from "../project/paths.ts";
import type { Contract } from "./schema.ts";

type TestPlan = NonNullable<NonNullable<Contract["requirements"]>[number]["test_plan"]>;
export type TestCase = NonNullable<TestPlan["cases"]>[number];

/** A requirement or an invariant. */
export interface Item {
  readonly id: string;
  readonly kind: "requirement" | "invariant";
  readonly statement: string;
  /** Its priority or severity. */
  readonly weight: string;
  /** Whether the gate demands fresh proof of it. */
  readonly binding: boolean;
  readonly bugfix: boolean;
  /** Those that it names itself, beside those of its cases. */
  readonly tests: ReadonlyArray<string>;
  readonly strategies: ReadonlyArray<string>;
  readonly cases: ReadonlyArray<TestCase>;
  readonly path: readonly [string, number];
}

const planOf = (plan: TestPlan | undefined) => ({ strategies: plan?.strategies ?? [], cases: plan?.cases ?? [] });

export const itemsOf = ({ requirements = [], invariants = [] }: Contract): Array<Item> => [
  ...requirements.map(({ id, statement, priority, type, tests = [], test_plan }, index): Item => ({
    ...{
      id,
      statement,
      tests,
      kind: "requirement",
      weight: priority,
      binding: priority === "must",
      bugfix: type === "bugfix",
    },
    ...planOf(test_plan),
    path: ["requirements", index],
  })),
  ...invariants.map(({ id, statement, severity, tests = [], test_plan }, index): Item => ({
    ...{ id, statement, tests, kind: "invariant", weight: severity, binding: severity !== "minor", bugfix: false },
    ...planOf(test_plan),
    path: ["invariants", index],
  })),
];

/** A test is a file from the repository's root, or `file::name` for one test in it. */
export function splitTest(test: string): readonly [file: string, name: string | undefined] {
  const at = test.indexOf("::");
  return at < 0 ? [test, undefined] : [test.slice(0, at), test.slice(at + 2)];
}

/** A test as it is compared, or `undefined` if its file is outside the repository. */
export function canonicalTest(test: string): string | undefined {
  const [file, name] = splitTest(test.trim());
  const path = confine(file);
  return path ? `${path}${name === undefined ? "" : `::${name}`}` : undefined;
}

/** Whether a test is the id of a manual case, of which no report speaks. */
export const isCaseId = (test: string): boolean => /^TC-\d+$/.test(test);

/** What must pass for a case to be proven. A manual case has no test, and is covered by its own id. */
const testsOf = ({ id, strategy, tests = [] }: Pick<TestCase, "id" | "tests"> & { strategy?: string }): Array<string> =>
  strategy === "manual" && tests.length === 0 ? [id] : tests.map((test) => canonicalTest(test) ?? test);

/** What must pass for an item to be proven, each with the id of the case that names it, or else the item's. */
export const bindingsOf = (item: Item): Array<{ readonly case: string; readonly test: string }> =>
  [item, ...item.cases].flatMap((one) => testsOf(one).map((test) => ({ case: one.id, test })));

export const boundTests = (contract: Contract | undefined): Array<string> =>
  contract === undefined ? [] : [...new Set(itemsOf(contract).flatMap(bindingsOf).map(({ test }) => test))];
