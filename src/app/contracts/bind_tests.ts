// Ties a run to tests: those that the caller says it covers, and those that its JUnit report speaks of.
import * as Effect from "effect/Effect";
import { bindingsOf, boundTests, canonicalTest, isCaseId, itemsOf, splitTest } from "../../domain/contracts/items.ts";
import { readJUnit } from "../../domain/contracts/junit.ts";
import { outcomesOf } from "../../domain/contracts/outcomes.ts";
import { BadUsage, deciding, refuse } from "../../domain/errors.ts";
import { baseName, isAbsolute, isWithin, joinPath, parentOf } from "../../domain/project/paths.ts";
import type { Run } from "../../domain/records/schemas.ts";
import { findingHistories } from "../../domain/risk/facts.ts";
import { findFinding } from "../../domain/risk/findings.ts";
import type { OpenTask } from "../../domain/tasks/task.ts";
import { Host } from "../../services/host.ts";
import { Workspace } from "../../services/workspace.ts";
import { riskOf } from "../proof/gather.ts";
import { type RepositoryPaths, repositoryPaths } from "./repository_paths.ts";

export interface Binding {
  readonly covers?: ReadonlyArray<string> | undefined;
  readonly phase?: "red" | "green" | undefined;
  readonly finding?: string | undefined;
  /** From the folder in which the command runs. */
  readonly junit?: string | undefined;
}

/** A test as it is stored, whether it was typed from the working folder or from the repository's root. */
const locateTest = Effect.fnUntraced(function* (typed: string, folder: string, paths: RepositoryPaths) {
  const [file, name] = splitTest(typed);
  const near = yield* paths.fromTyped(isAbsolute(file) ? file : joinPath(paths.top, folder, file))
    .pipe(Effect.orElseSucceed(() => undefined));
  const found = [near, canonicalTest(file)].find((path) => path !== undefined && paths.isFile(path));
  if (found !== undefined) return name === undefined ? found : `${found}::${name}`;
  return yield* refuse(
    "test-not-found",
    `${file} is no file of the repository`,
    "Name a test file, or file::test name.",
  );
});

/** Whether a test's file has its name in it. */
function isWritten(test: string, paths: RepositoryPaths): boolean {
  const [file, name = ""] = splitTest(test);
  return paths.sourceOf(file).includes(name.split(/::| > /).at(-1) ?? name);
}

const wordsOf = (argv: ReadonlyArray<string>): Array<string> => argv.flatMap((word) => word.split(/[\s='"]+/));

/** In `npm test` or `go test` the word is a script or a subcommand, and not the folder of that name. */
const SUBCOMMAND =
  /(?<=^|[\s/])(?:npm|pnpm|yarn|bun|deno|go|cargo|make|just|mvn|gradlew?|dotnet|mix|rake)(?: -\S+)*(?: run| task)?(?: -\S+)* [\w:-]+(?= |$)/g;

/** Whether a command line names a test's file, or a folder that holds it. */
export function selects(argv: ReadonlyArray<string>, file: string, folder: string, top: string): boolean {
  return wordsOf([argv.join(" ").replace(SUBCOMMAND, "")]).some((word) => {
    const typed = splitTest(word)[0].replace(`${top}/`, "").replace(/^\.\/|\/$/g, "");
    return typed === baseName(file) || (typed !== "" && [typed, joinPath(folder, typed)].some((path) =>
      isWithin(file, path)
    )) ||
      argv.some((whole) => whole.includes(baseName(file)));
  });
}

/** Checks a binding before the run. `settle` then says what the run showed. `cwd` is relative to the project. */
export const bindTests = Effect.fnUntraced(
  function* (task: OpenTask, binding: Binding, argv: ReadonlyArray<string> | undefined, cwd: string) {
    const { project } = yield* Workspace;
    const host = yield* Host;
    const paths = yield* repositoryPaths;
    const folder = joinPath(project.prefix, cwd === "." ? "" : cwd);
    const contract = (yield* riskOf(task))?.contract;
    const contractTests = boundTests(contract);
    const histories = findingHistories(task.records);
    const finding = binding.finding === undefined
      ? undefined
      : (yield* deciding(() => findFinding(task, binding.finding ?? ""))).id;
    const ownTest = histories.get(finding ?? "")?.at(-1)?.test;

    const isManual = (test: string): boolean => isCaseId(test) && contractTests.includes(test);
    const items = new Map((contract ? itemsOf(contract) : []).map((item) => [item.id, bindingsOf(item)]));
    const typed = (binding.covers?.length ? binding.covers : ownTest ? [ownTest] : [])
      .flatMap((test) => items.get(test)?.map(({ test }) => test) ?? test);
    const covers = [
      ...new Set(
        yield* Effect.forEach(typed, (test) => isManual(test) ? Effect.succeed(test) : locateTest(test, folder, paths)),
      ),
    ];
    if (
      covers.length === 0 &&
      (finding !== undefined || binding.phase === "red" || (binding.phase && binding.junit === undefined))
    ) {
      return yield* new BadUsage({
        message: "Say which test this is about",
        hint: "Add --covers FILE, or --covers 'FILE::test name'.",
      });
    }
    for (
      const test of binding.junit === undefined && argv !== undefined ? covers.filter((test) => !isManual(test)) : []
    ) {
      const [file, name] = splitTest(test);
      if (!selects(argv ?? [], file, folder, paths.top)) {
        return yield* refuse(
          "test-not-selected",
          `The command does not name ${file}, so nothing shows that it runs it`,
          "Name the file in the command, or add --junit with the report that it writes.",
        );
      }
      if (name !== undefined && !isWritten(test, paths)) {
        return yield* refuse(
          "test-not-found",
          `${file} has no test called "${name}"`,
          "Check the name, or add --junit with the report that the command writes.",
        );
      }
    }

    const report = binding.junit &&
      (isAbsolute(binding.junit) ? binding.junit : joinPath(paths.top, folder, binding.junit));
    const casesNow = report
      ? Effect.map(Effect.orElseSucceed(host.readNamed(report), () => ""), readJUnit)
      : Effect.succeed(undefined);
    const unreadable = Effect.suspend(() =>
      !report || host.identityOf(report) === undefined
        ? Effect.succeed(undefined)
        : Effect.match(host.readNamed(report), {
          onSuccess: () => undefined,
          onFailure: ({ reason }) => `${binding.junit} cannot be read, so the run covers nothing: ${reason}`,
        })
    );
    const before = report ? host.identityOf(report) : undefined;
    // The report is left out of the product, so it must not be a way to leave out anything else.
    if (
      report &&
      (!/\.xml$/i.test(report) ||
        (before !== undefined && (yield* Effect.orElseSucceed(host.readNamed(report), () => "?")) !== "" &&
          !(yield* casesNow)))
    ) {
      return yield* refuse(
        "not-a-report",
        `${binding.junit} is not a JUnit report`,
        "Name the .xml file that the command writes.",
      );
    }
    const inRepository = report
      ? yield* Effect.orElseSucceed(
        paths.fromTyped(report),
        () => report.startsWith(`${paths.top}/`) ? report.slice(paths.top.length + 1) : undefined,
      )
      : undefined;
    const reportPath = inRepository && paths.inProject(inRepository);

    const settle = Effect.fnUntraced(function* (status: Run["status"]) {
      const fields = { covers, ...binding.phase && { phase: binding.phase }, ...finding && { finding } };
      const byCode = (tests: ReadonlyArray<string>): NonNullable<Run["tests"]> =>
        Object.fromEntries(tests.map((test) => [test, status === "passed" || status === "failed" ? status : "broken"]));
      if (!report) {
        // A file's pass is that of each test in it. Its failure may be any one's, so it makes none of them RED.
        const within = binding.phase === "red" || finding !== undefined
          ? []
          : contractTests.filter((test) => covers.includes(splitTest(test)[0]) && isWritten(test, paths));
        return { fields: { ...fields, tests: byCode([...covers, ...within]) }, problem: undefined };
      }
      const cases = argv === undefined || host.identityOf(report) !== before ? yield* casesNow : undefined;
      const wanted = [
        ...covers,
        ...contractTests,
        ...[...histories.values()].flatMap((steps) => steps.at(-1)?.test ?? []),
      ];
      const read = outcomesOf(cases ?? [], [...new Set(wanted)], {
        absoluteRoot: paths.top,
        folders: [folder, parentOf(inRepository ?? "")],
        words: wordsOf(argv ?? []),
        isFile: paths.isFile,
        sourceOf: paths.sourceOf,
      });
      // Node leaves out a test that fails after its subtests have passed, and Deno a file that does not load.
      const unexplained = status !== "passed" &&
        !cases?.some(({ outcome }) => outcome === "failed" || outcome === "broken");
      for (const test of unexplained ? Object.keys(read) : []) if (read[test] === "passed") read[test] = "broken";
      const tests = { ...byCode(covers.filter(isManual)), ...read };
      const wants = binding.phase === "red" ? "failed" : "passed";
      const off = covers.filter((test) => tests[test] !== wants).map((test) =>
        `${test} is ${tests[test] ?? "not in it"}`
      );
      return {
        fields: { ...fields, tests, byReport: true, ...cases && reportPath && { junit: reportPath } },
        problem: cases === undefined
          ? (yield* unreadable) ??
            `the run wrote no JUnit report to ${binding.junit}, so it covers nothing. If the runner writes none, leave --junit out and name the test files with --covers`
          : off.length > 0
          ? `in the report, ${off.join(", ")}`
          : undefined,
      };
    });
    return { leftOut: reportPath ? [reportPath] : [], settle };
  },
);
