// Reads a JUnit report. Runners differ in where they name the file, and in what they call a test.
import { SaxesParser } from "saxes";

/** `broken` is an error outside the test's own checks, such as a file that does not load. It is neither red nor green. */
export type TestOutcome = "passed" | "failed" | "skipped" | "broken";

export interface ReportedCase {
  /** Its name as the report gives it. */
  readonly title: string;
  /** The suites and tests around it, then its own name. */
  readonly names: ReadonlyArray<string>;
  /** Its file, if the report gives one, as a path; or as a dotted module with classes after it. */
  readonly file: string | undefined;
  readonly module: string | undefined;
  outcome: TestOutcome;
}

type Attributes = Readonly<Record<string, string>>;

export const looksLikeFile = (text: string | undefined): text is string =>
  text !== undefined && /\.(?:[cm]?[jt]sx?|py|rb|go|rs|php)$/.test(text);
const OUTCOMES = new Map<string, TestOutcome>([["failure", "failed"], ["error", "broken"], ["skipped", "skipped"]]);

function caseOf({ name = "", classname, file }: Attributes, suites: ReadonlyArray<Attributes>): ReportedCase {
  const around = suites.map((suite) => suite.name ?? "");
  // Node gives every case the class "test", and escapes a quotation mark twice.
  if (classname === "test") {
    const names = [...around, name].map((part) => part.replaceAll("&quot;", '"'));
    const title = names.at(-1) ?? "";
    return { title, names: names.flatMap((part) => part.split(" > ")), file, module: undefined, outcome: "passed" };
  }
  const named = [file, classname, ...suites.flatMap((suite) => [suite.file, suite.name])].find(looksLikeFile);
  const names = [...around.filter((part) => part !== named), ...name.split(" > ")];
  return { title: name, names, file: named, module: classname || name, outcome: "passed" };
}

/**
 * Deno lists a test and then its steps. A step that a library made is filed under that library, and a test passes
 * though all of its steps were skipped. So steps take their test's file, and speak for it unless it failed.
 */
function withStepsPlaced(cases: ReadonlyArray<ReportedCase>): Array<ReportedCase> {
  const isLibrary = ({ file = "" }: ReportedCase): boolean => /^(?:ext|node|jsr|npm|https?):/.test(file);
  const byTitle = Map.groupBy(cases.filter((one) => !isLibrary(one)), ({ title }) => title);
  const placed = cases.map((one) => {
    const [test, rival] = isLibrary(one) ? byTitle.get(one.names[0] ?? "") ?? [] : [];
    return test === undefined || rival !== undefined ? one : { ...one, file: test.file };
  });
  const keyOf = (file: string | undefined, names: ReadonlyArray<string>): string => [file, ...names].join("\0");
  const parents = new Set(placed.map(({ file, names }) => keyOf(file, names.slice(0, -1))));
  return placed.filter(({ file, names, outcome }) => !file || outcome !== "passed" || !parents.has(keyOf(file, names)));
}

/** The report's cases; `undefined` if it is no JUnit report. */
export function readJUnit(xml: string): Array<ReportedCase> | undefined {
  const cases: Array<ReportedCase> = [];
  const suites: Array<Attributes> = [];
  let root: string | undefined;
  let open: ReportedCase | undefined;
  const parser = new SaxesParser();
  parser.on("opentag", ({ name: tag, attributes }) => {
    root ??= tag;
    if (tag === "testsuite") suites.push(attributes);
    if (tag === "testcase") cases.push(open = caseOf(attributes, suites));
    // A todo that throws is both skipped and failed, and is a todo still.
    if (open !== undefined && open.outcome !== "skipped") open.outcome = OUTCOMES.get(tag) ?? open.outcome;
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
  return root === "testsuites" || root === "testsuite" ? withStepsPlaced(cases) : undefined;
}
