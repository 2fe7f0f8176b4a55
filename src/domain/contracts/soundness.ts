// Whether a well-formed contract could prove anything.
import { isContracted, type Level } from "../risk/levels.ts";
import type { Fault } from "./fault.ts";
import { canonicalTest, type Item, itemsOf, splitTest } from "./items.ts";
import type { Contract } from "./schema.ts";

/** Each test that a contract names, with its place. `file` is empty for one outside the repository. */
const namedTests = (items: ReadonlyArray<Item>) =>
  items.flatMap(({ tests, path, cases }) => [
    { tests, path },
    ...cases.map(({ tests = [] }, index) => ({ tests, path: [...path, "test_plan", "cases", index] })),
  ]).flatMap(({ tests, path }) =>
    tests.map((test, index) => ({
      file: splitTest(canonicalTest(test) ?? "")[0],
      fault: {
        code: "test-binding-missing",
        path: [...path, "tests", index],
        message: `${splitTest(test)[0]} is no file, counting from the repository's root`,
      },
    }))
  );

/** The test files that are still to be written, each once. That is part of the work, so it may begin without them. */
export function unwrittenIn(contract: Contract, level: Level, isFile: (path: string) => boolean): Array<Fault> {
  const byFile = Map.groupBy(isContracted(level) ? namedTests(itemsOf(contract)) : [], ({ file }) => file);
  return [...byFile].flatMap(([file, [first]]) => first && file !== "" && !isFile(file) ? [first.fault] : []);
}

function planFaults(item: Item): Array<Fault> {
  const faults: Array<Fault> = [];
  const add = (message: string, code = "test-plan-incomplete", ...path: Fault["path"]): number =>
    faults.push({ code, path: [...item.path, ...path], message });
  const { id, strategies, cases } = item;
  const namesTests = item.tests.length > 0 && cases.length === 0;
  if (strategies.length === 0 && !namesTests && (item.kind === "requirement" || item.binding)) {
    add(`${id} has no test strategy${cases.length === 0 ? ", and no tests" : ""}`);
  } else if (item.binding && cases.length === 0 && !namesTests) add(`${id} has no test case`);
  else {
    const bare = strategies.filter((strategy) =>
      strategy !== "manual" && !cases.some((one) => one.strategy === strategy)
    );
    for (const strategy of bare) add(`${id} has no case for its ${strategy} strategy`);
  }
  if (item.bugfix && !cases.some(({ type }) => type === "regression")) {
    add(`${id} fixes a bug, and has no regression case`);
  }
  cases.forEach((one, index) => {
    const at = ["test_plan", "cases", index];
    if (strategies.length > 0 && !strategies.includes(one.strategy)) {
      add(`${id} does not list the strategy ${one.strategy}`, undefined, ...at);
    }
    if (one.strategy !== "manual" && !one.tests?.length) add(`${one.id} names no test`, "test-binding-missing", ...at);
  });
  return faults;
}

function observabilityFaults(contract: Contract, level: Level): Array<Fault> {
  const { observability: it } = contract;
  const wanted: Array<readonly [boolean, string]> = it === undefined || it.required === "not_assessed"
    ? [[level !== "Q3", "a Q3 task must say whether it is required, true or false"]]
    : [
      [!!it.applicability?.reasons?.length, "needs applicability.reasons"],
      [!!it.applicability?.inspected_paths?.length, "needs applicability.inspected_paths"],
      [!it.required || !!it.business_keys?.length, "needs business_keys"],
      [!it.required || !!it.failure_boundaries?.length, "needs failure_boundaries"],
      [
        !it.required ||
        [it.critical_events, it.state_transitions, it.external_dependencies].some((list) => list?.length),
        "needs critical_events, state_transitions or external_dependencies",
      ],
      [
        it.bug_fix !== undefined || !itemsOf(contract).some(({ bugfix }) => bugfix),
        "needs bug_fix, since a requirement fixes a bug",
      ],
      [
        !it.bug_fix?.observability_gap ||
        (!!it.bug_fix.missing_information?.length && it.bug_fix.improvement !== undefined),
        "needs bug_fix.missing_information and bug_fix.improvement, since there was a gap",
      ],
    ];
  return wanted.filter(([holds]) => !holds).map(([, message]) => ({
    code: "observability-invalid",
    path: ["observability"],
    message,
  }));
}

export function faultsIn(contract: Contract, level: Level): Array<Fault> {
  if (!isContracted(level)) return [];
  const items = itemsOf(contract);
  const seen = new Set<string>();
  const ids = items.flatMap(({ id, path, cases }) => [
    { id, path },
    ...cases.map(({ id }, index) => ({ id, path: [...path, "test_plan", "cases", index] })),
  ]);
  const promises = items.some(({ kind, binding }) => kind === "requirement" && binding);
  return [
    ...promises
      ? []
      : [{ code: "test-plan-incomplete", path: ["requirements"], message: "needs one with the priority must" }],
    ...ids.filter(({ id }) => seen.size === seen.add(id).size).map(({ id, path }) => ({
      code: "contract-invalid",
      path,
      message: `${id} is used twice`,
    })),
    ...items.flatMap(planFaults),
    ...namedTests(items).filter(({ file }) => file === "").map(({ fault }) => fault),
    ...observabilityFaults(contract, level),
  ];
}
