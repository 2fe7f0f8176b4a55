import assert from "node:assert/strict";
import { readJUnit } from "../../src/domain/contracts/junit.ts";
import { outcomesOf } from "../../src/domain/contracts/outcomes.ts";
import { sourcePath } from "../support/executable.ts";
import { type Json, type Repo, testRepo } from "../support/repo.ts";

type Outcomes = Record<string, string | undefined>;

const nodeTest = (
  report: string,
  ...files: Array<string>
): Array<string> => ["node", "--test", "--test-reporter=junit", `--test-reporter-destination=${report}`, ...files];

const suite = (runner: string): string =>
  `import { describe, it } from "${runner}";
it("passes", () => {});
it("fails", () => { throw new Error("\\x1b[31m1 < 2"); });
it.skip("skips", () => {});
it.todo("is to do");
it("says \\"1 > 0\\" & more", () => {});
describe("limit.js", () => {
  describe("inner", () => { it("deep", () => {}); });
  it("passes", () => { throw new Error("no"); });
});
describe("idle", () => { it.skip("waits", () => {}); });
`;

const SUITE_OUTCOMES: Outcomes = {
  "passes": "passed",
  "fails": "failed",
  "skips": "skipped",
  "is to do": "skipped",
  'says "1 > 0" & more': "passed",
  "deep": "passed",
  "limit.js > inner > deep": "passed",
  "limit.js::inner": "passed",
  "limit.js > passes": "failed",
  "limit.js": "failed",
  "idle": "skipped",
  "is not there": undefined,
};

const within = (file: string, outcomes: Outcomes): Outcomes =>
  Object.fromEntries(Object.entries(outcomes).map(([name, outcome]) => [`${file}::${name}`, outcome]));

async function started(files: Record<string, string>): Promise<Repo> {
  const repo = await testRepo({ files: { ".gitignore": "node_modules\n", ...files } });
  await repo.ok("start", "limit", "--budget", "simple", "--plan", "Raise the limit");
  return repo;
}

/** Runs a command for the tests of `expected`, and holds the record against it. */
async function assertRead(repo: Repo, expected: Outcomes, flags: Array<string>, command: Array<string>, cwd = ".") {
  const covers = Object.keys(expected).flatMap((test) => ["--covers", test]);
  const args = ["validate", "--json", "--why", "it holds", ...covers, ...flags, "--", ...command];
  const { stdout, stderr } = await repo.runWith({ cwd }, ...args);
  const run: Json = JSON.parse(stdout);
  const known = Object.fromEntries(Object.entries(expected).filter(([, outcome]) => outcome !== undefined));
  assert.deepEqual(run.tests, known, `${JSON.stringify(run.tests ?? run, null, 1)}\n${stderr}`);
  assert.deepEqual(run.edited, []);
}

const RUNNERS = [
  { name: "node --test", library: "node:test", command: (files: Array<string>) => nodeTest("out.xml", ...files) },
  {
    name: "deno test",
    library: "node:test",
    command: (files: Array<string>) => [Deno.execPath(), "test", "-A", "--no-check", "--junit-path=out.xml", ...files],
  },
  {
    name: "Vitest",
    library: "vitest",
    command: (files: Array<string>) => [
      ...["node", sourcePath("node_modules/vitest/vitest.mjs"), "run", "--no-cache"],
      ...["--reporter=junit", "--outputFile=out.xml", ...files],
    ],
  },
];

for (const { name, library, command } of RUNNERS) {
  Deno.test(`a report that ${name} writes in a subfolder is read test by test`, async () => {
    await using repo = await started({
      "app/test/my limit.test.mjs": suite(library),
      "app/test/torn.test.mjs": `import { it } from "${library}";\nit("is torn", () => {`,
      // Its path from the root is the other's path from the subfolder.
      "test/my limit.test.mjs": `import { it } from "${library}";\nit("is elsewhere", () => {});`,
    });
    if (library === "vitest") {
      await repo.sh("mkdir node_modules");
      Deno.symlinkSync(Deno.realPathSync(sourcePath("node_modules/vitest")), repo.path("node_modules/vitest"));
    }
    const file = "app/test/my limit.test.mjs";
    const expected = { [file]: "failed", ...within(file, SUITE_OUTCOMES) };
    await assertRead(repo, expected, ["--junit", "out.xml"], command(["test/my limit.test.mjs"]), "app");

    await repo.ok("classify", "--level", "Q1");
    const torn = { "app/test/torn.test.mjs::is torn": name === "deno test" ? undefined : "broken" };
    await assertRead(repo, torn, ["--junit", "out.xml", "--phase", "red"], command(["test/torn.test.mjs"]), "app");
    const { blockers } = await repo.json("gate");
    assert(blockers.some(({ code }: Json) => code === "red-missing"), "a syntax error is not RED");
  });
}

Deno.test("Deno's own steps are read", async () => {
  await using repo = await started({
    "a_test.js": `Deno.test("outer", async (t) => {
      await t.step("inner", (t) => t.step("deep", () => {}));
      await t.step("fails", () => { throw new Error("no"); });
    });
    Deno.test("idle", (t) => t.step({ name: "waits", ignore: true, fn() {} }));`,
  });
  const expected = { "outer": "failed", "outer > inner": "passed", "fails": "failed", "idle": "skipped" };
  const command = [Deno.execPath(), "test", "--junit-path=out.xml"];
  await assertRead(repo, within("a_test.js", expected), ["--junit", "out.xml"], command);
});

Deno.test("with Node, a test is not proven by its namesake, nor by its subtests if it then fails", async () => {
  const file = (body: string): string => `import { test } from "node:test";\n${body}`;
  await using repo = await started({
    "a.test.mjs": file('test("works", () => {});'),
    "b.test.mjs": file('test.skip("works", () => {});'),
    "c.test.mjs": file('test("parent", async (t) => { await t.test("child", () => {}); throw new Error("no"); });'),
  });
  const read = (expected: Outcomes, ...files: Array<string>) =>
    assertRead(repo, expected, ["--junit", "out.xml"], nodeTest("out.xml", ...files));
  await read({ "a.test.mjs::works": "passed", "b.test.mjs::works": undefined }, "a.test.mjs");
  await read({ "b.test.mjs::works": "skipped" }, "a.test.mjs", "b.test.mjs");
  await read({ "c.test.mjs::parent": "broken" }, "c.test.mjs");
});

const SKIPPING = { "a.test.mjs": suite("node:test").replaceAll("throw", "") };
const SKIPPED = { "a.test.mjs::passes": "passed", "a.test.mjs::skips": "skipped" };

Deno.test("a report that the run did not write is not read, then or when it is repeated", async () => {
  await using repo = await started(SKIPPING);
  await assertRead(repo, SKIPPED, ["--junit", "out.xml"], nodeTest("out.xml", "a.test.mjs"));
  await repo.transcript(`
    $ harness validate --why "it holds" --covers a.test.mjs::skips --junit out.xml -- test -f a.test.mjs
    ! harness: test -f a.test.mjs passed, recorded as [..]
    ! warning: the run wrote no JUnit report to out.xml, so it covers nothing. If the runner writes none, leave --junit out[..]
    ...
    $ harness validate --why "it holds" --junit a.test.mjs -- true
    ! error: a.test.mjs is not a JUnit report
    ...
    [exit 1]
  `);
  repo.write("more.js", "");
  assert.deepEqual((await repo.json("validate", "--again")).runs.map(({ tests }: Json) => tests), [SKIPPED, {}]);
});

Deno.test("--again reads a report outside the repository, or refuses where it cannot know the path", async () => {
  await using repo = await started({ ...SKIPPING, "run.sh": nodeTest("../out.xml", '"$1"').join(" ") });
  const command = ["sh", "run.sh", "a.test.mjs"];
  await assertRead(repo, SKIPPED, ["--junit", `${repo.base}/out.xml`], command);
  await repo.ok("validate", "--why", "with no report this time", "--", ...command);
  repo.write("more.js", "");
  const { runs } = await repo.json("validate", "--again");
  assert.deepEqual(runs[0].tests, SKIPPED);
  assert(!JSON.stringify(runs).includes(repo.base), "the record holds no absolute path");

  repo.write("more.js", "1");
  repo.remove(".harness-local/commands");
  const { error } = await repo.json("validate", "--again");
  assert.equal(error.code, "cannot-repeat");
  assert.match(error.message, /where its report is/);
});

const PYTEST = `<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest">
<testcase classname="" name="tests.test_torn"><error message="collection failure">SyntaxError</error></testcase>
<testcase classname="tests.test_a" name="test_passes" time="0.000" />
<testcase classname="tests.test_a" name="test_skips"><skipped type="pytest.skip" message="later" /></testcase>
<testcase classname="tests.test_a" name="test_xfails"><skipped type="pytest.xfail" message="" /></testcase>
<testcase classname="tests.test_a" name="test_no_fixture"><error message="failed on setup" /></testcase>
<testcase classname="tests.test_a.TestLimit" name="test_each[1]" />
<testcase classname="tests.test_a.TestLimit" name="test_each[2]"><failure message="assert 2 == 1" /></testcase>
<testcase classname="tests.test_b.TestOld" file="tests/test_b.py" line="3" name="test_xunit1" />
</testsuite></testsuites>`;

Deno.test("pytest's dotted modules are read, from the folder nearest to the run", () => {
  const expected = {
    "api/tests/test_torn.py::test_any": "broken",
    "api/tests/test_b.py::TestOld::test_xunit1": "passed",
    ...within("api/tests/test_a.py", {
      "test_passes": "passed",
      "test_skips": "skipped",
      "test_xfails": "skipped",
      "test_no_fixture": "broken",
      "TestLimit::test_each[1]": "passed",
      "TestLimit::test_each": "failed",
      "TestLimit": "failed",
    }),
  };
  const tests = [...Object.keys(expected), "tests/test_a.py::test_passes"];
  const isFile = (file: string): boolean => tests.some((test) => test.startsWith(`${file}::`));
  for (const folder of ["api", "api/tests"]) {
    const where = { absoluteRoot: "/repo", folders: [folder], words: [], isFile, sourceOf: () => "" };
    assert.deepEqual(outcomesOf(readJUnit(PYTEST) ?? [], tests, where), expected);
  }
});

Deno.test("what is cut short, or is other XML, is no report", () => {
  for (const text of ["", PYTEST.slice(0, -20), "<project/>", "ok 1"]) assert.equal(readJUnit(text), undefined);
});
