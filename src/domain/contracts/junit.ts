// Reads what a JUnit report says of each test. Runners differ in where they name the file, and in what they call a test.
import { SaxesParser } from "saxes";
import { splitTest } from "./items.ts";

/** `broken` is an error outside the test's own checks, such as a file that does not load. It is neither red nor green. */
export type TestOutcome = "passed" | "failed" | "skipped" | "broken";

export interface ReportedCase {
  /** The suites around it, then its own name. */
  readonly names: ReadonlyArray<string>;
  /** Its file, if the report gives one, as a path; or as a dotted module with classes after it. */
  readonly file: string | undefined;
  readonly module: string | undefined;
  readonly outcome: TestOutcome;
}

const looksLikeFile = (text: string | undefined): text is string =>
  text !== undefined && /^(?:\S+|\/.*|[A-Z]:\\.*)\.(?:[cm]?[jt]sx?|py|rb|go|rs|php)$/.test(text);
const OUTCOMES: Readonly<Record<string, TestOutcome>> = { failure: "failed", error: "broken", skipped: "skipped" };

/** The report's cases; `undefined` if it is no JUnit report. */
export function readJUnit(xml: string): Array<ReportedCase> | undefined {
  const cases: Array<ReportedCase> = [];
  const suites: Array<Readonly<Record<string, string>>> = [];
  let root: string | undefined;
  let open: { -readonly [K in keyof ReportedCase]: ReportedCase[K] } | undefined;
  const parser = new SaxesParser();
  parser.on("opentag", ({ name: tag, attributes }) => {
    root ??= tag;
    if (tag === "testsuite") suites.push(attributes);
    if (tag === "testcase") {
      const { name = "", classname } = attributes;
      const file = [attributes.file, classname, ...suites.flatMap((suite) => [suite.file, suite.name]), name].find(
        looksLikeFile,
      );
      const names = [...suites.map((suite) => suite.name ?? ""), ...name.split(" > ")];
      // Node gives every case the class "test".
      cases.push(
        open = { names, file, module: classname === "test" ? undefined : classname || name, outcome: "passed" },
      );
    }
    const outcome = OUTCOMES[tag];
    if (open !== undefined && outcome !== undefined && open.outcome !== "skipped") {
      // A file that does not load is reported as one failing case, with the file's name.
      open.outcome = outcome === "failed" && looksLikeFile(open.names.at(-1)) ? "broken" : outcome;
    }
  });
  parser.on("closetag", ({ name: tag }) => {
    if (tag === "testsuite") suites.pop();
    if (tag === "testcase") open = undefined;
  });
  try {
    // Runners copy the colours of a failure's message into it, which XML does not allow.
    // deno-lint-ignore no-control-regex
    parser.write(xml.replace(/[\x00-\x08\x0b\x0c\x0e-\x1f]|&#(?:x1b|27);/gi, "")).close();
  } catch {
    return undefined;
  }
  return root === "testsuites" || root === "testsuite" ? cases : undefined;
}

/** Where a run took place, and what its test files say. Paths are from the repository's root. */
export interface Where {
  readonly absoluteRoot: string;
  readonly folder: string;
  readonly sourceOf: (file: string) => string;
}

/** The names that lead to a case within `file`; `undefined` if it is not one of that file's. */
function namesWithin(
  { names, file, module }: ReportedCase,
  wanted: string,
  where: Where,
): ReadonlyArray<string> | undefined {
  const fromFolder = where.folder !== "" && wanted.startsWith(`${where.folder}/`)
    ? wanted.slice(where.folder.length + 1)
    : wanted;
  const classes = (path: string): Array<string> | undefined => {
    const dotted = path.replace(/\.\w+$/, "").replaceAll("/", ".");
    return module === dotted
      ? []
      : module?.startsWith(`${dotted}.`)
      ? module.slice(dotted.length + 1).split(".")
      : undefined;
  };
  const inModule = classes(fromFolder) ?? classes(wanted);
  if (file !== undefined) {
    const path = file.replaceAll("\\", "/").replace(/^file:\/\/|^\.\//, "");
    return [fromFolder, wanted, `${where.absoluteRoot}/${wanted}`].includes(path)
      ? [...inModule ?? names.slice(0, -1), ...names.slice(-1)]
      : undefined;
  }
  if (module !== undefined) return inModule && [...inModule, ...names.slice(-1)];
  // With no file given, a case is that file's whose source quotes its name.
  const source = where.sourceOf(wanted);
  return ['"', "'", "`"].some((mark) => source.includes(`${mark}${names.at(-1)}${mark}`)) ? names : undefined;
}

function isNamed(names: ReadonlyArray<string>, name: string): boolean {
  const wanted = name.split(/::| > /);
  const bare = names.map((part, index) =>
    index === names.length - 1 && part !== wanted.at(-1) ? part.replace(/\[.*\]$/, "") : part
  );
  return names.at(-1) === name || bare.some((_, start) => wanted.every((part, index) => bare[start + index] === part));
}

/** What a report says of each of `tests`. Those that it does not mention are left out. */
export function outcomesOf(
  cases: ReadonlyArray<ReportedCase>,
  tests: ReadonlyArray<string>,
  where: Where,
): Record<string, TestOutcome> {
  const outcomes: Record<string, TestOutcome> = {};
  for (const [file, group] of Map.groupBy(tests, (test) => splitTest(test)[0])) {
    const own = cases.flatMap((one) => {
      const names = namesWithin(one, file, where);
      return names === undefined ? [] : [{ ...one, names }];
    });
    const unloaded = own.some(({ outcome, names, module }) =>
      outcome === "broken" && (looksLikeFile(names.at(-1)) || names.at(-1) === module)
    );
    for (const test of group) {
      const [, name] = splitTest(test);
      const found = new Set(
        own.filter(({ names }) => name === undefined || isNamed(names, name)).map(({ outcome }) => outcome),
      );
      const outcome = unloaded
        ? "broken"
        : (["failed", "broken", "passed", "skipped"] as const).find((one) => found.has(one));
      if (outcome !== undefined) outcomes[test] = outcome;
    }
  }
  return outcomes;
}
