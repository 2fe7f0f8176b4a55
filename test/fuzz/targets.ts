// The parsers that read one text on its own. The manual's examples serve as samples where it has them.
import assert from "node:assert/strict";
import { parse as fromToml } from "smol-toml";
import * as yaml from "yaml";
import { blockOf, findBlock, withoutBlock } from "../../src/domain/agents/block.ts";
import { JsonFile } from "../../src/domain/agents/json_file.ts";
import { readDocument, unfenced } from "../../src/domain/contracts/document.ts";
import { ExternalRun } from "../../src/domain/contracts/external_run.ts";
import { readJUnit } from "../../src/domain/contracts/junit.ts";
import { outcomesOf } from "../../src/domain/contracts/outcomes.ts";
import { readCall } from "../../src/domain/hooks/protocol.ts";
import { pathsIn } from "../../src/domain/lessons/relevant.ts";
import { codeSpan, escapeText, quote } from "../../src/domain/markdown/inline.ts";
import { readOutline } from "../../src/domain/markdown/outline.ts";
import { withMovedReferences } from "../../src/domain/migration/references.ts";
import { readManifest as readPreset } from "../../src/domain/presets/manifest.ts";
import { readProfileFile, readProjectChoice, readUserConfig } from "../../src/domain/profiles/read.ts";
import { withUnionRules } from "../../src/domain/project/attributes.ts";
import { layoutV1, layoutV2 } from "../../src/domain/project/layout.ts";
import { addToRegistry, newManifest } from "../../src/domain/project/manifest.ts";
import { addToManifest } from "../../src/domain/project/manifest_v2.ts";
import { readSettings } from "../../src/domain/project/settings.ts";
import { commandLineOf } from "../../src/domain/proof/command_line.ts";
import { Rules } from "../../src/domain/redaction/rules.ts";
import { redactProse, redactText, redactWords } from "../../src/domain/redaction/text.ts";
import { readReviewers } from "../../src/domain/signing/reviewers.ts";
import { sourcePath } from "../support/executable.ts";
import { taskFiles } from "../support/fixtures.ts";
import type { Target } from "./fuzz.ts";
import { asToml, junit, markdown, values } from "./generate.ts";

const source = (path: string): string => Deno.readTextFileSync(sourcePath(path));
const examples = (page: string, language: string): Array<string> =>
  source(`docs/${page}.md`).match(new RegExp(`(?<=^\`\`\`${language}.*\n)[^]*?(?=^\`\`\`$)`, "gm")) ?? [];

const json = values(JSON.parse, (value) => JSON.stringify(value, null, 2));
const toml = values(fromToml, asToml);
const anyYaml = values((text) => yaml.parse(text, { logLevel: "silent" }), yaml.stringify);

const SETTINGS = `commit = false\ntables = "rebuild"\nexempt = ["*.md"]\nscanner = ["scan", "-q"]\nprofile = "generic"
[risk]\nq2 = ["src/**"]\nbuild = true\nfull_suite = ["npm test"]\n`;
const MODULES = "modules:\n  items:\n    billing:\n      title: Billing\n      scope:\n        - src/**\n";
const REPORT = `<?xml version="1.0"?>\n<testsuites>\n<testsuite name="a.test.js" file="/project/a.test.js">
<testcase name="sums &amp; more" classname="test"/>
<testcase name="a &gt; b" classname="./a.test.js"><failure message="no"><![CDATA[1 < 2]]></failure></testcase>
<testcase name="test_sum[1]" classname="tests.test_a.TestSums"><skipped/></testcase>
<testcase name="sums > step" classname="ext:cli/40_test.js"/>\n</testsuite>\n</testsuites>\n`;
const TESTS = ["a.test.js", "a.test.js::sums", "tests/test_a.py::test_sum"];
const OUTPUT = `password=hunter2 {"accessToken":"a b\\"c"} \x1b[1mtoken\x1b[0m: abc123 --api-key abc123
Authorization: Bearer abcdefgh12345678 postgres://me:pass1@db.example/x /project/src/a.js /home/me/a a-value-of-ours
-----BEGIN RSA PRIVATE KEY-----\n${"Zm9v".repeat(16)}\n-----END RSA PRIVATE KEY-----
ghp_${"a1".repeat(18)} eyJ${"a1".repeat(8)}.eyJ${"b2".repeat(8)}.${"c3".repeat(8)}\n`;
const KEY = `ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI${"A".repeat(43)}`;
const REVIEWERS = `${KEY} a@example.com\n# closed-earlier: abc TASKS/a
*@example.com cert-authority,valid-after="20260101" ${KEY}\n`;
const CALL = { cwd: "/a", workspace_roots: ["/c:/a"], session_id: "1", stop_hook_active: true, loop_count: 1 };
const RULES = new Rules({ DEPLOY_TOKEN: "a-value-of-ours" });

export const TEXT_TARGETS: ReadonlyArray<Target> = [{
  name: "the Markdown outline",
  samples: [...Object.values(taskFiles("sums", { state: "review" })), source("docs/git.md")],
  generate: markdown,
  read(text) {
    for (const line of readOutline(text).lines) assert.equal(text.slice(line.start, line.end), line.text);
  },
}, {
  name: "free text",
  samples: ["See `src/a.js`, [the rules](../docs/rules.md#a) and TARGET:docs/a.md at https://a.example/_b_ <b>now</b>"],
  read(text) {
    const { headings, tables } = readOutline(`${quote(text)}\n\n- ${escapeText(text)}\n\n- ${codeSpan(text)}\n`);
    assert.deepEqual([...headings, ...tables], []);
    pathsIn(text);
    withMovedReferences(text, { from: "docs/a.md", to: "new/a.md" }, (path) => `new/${path}`, () => true);
  },
}, {
  name: "the v1 manifest",
  samples: [newManifest(layoutV1, "en-US", ["core", "dashboard"])],
  generate: json,
  read: (text) => addToRegistry(text, ["module-parallel"]),
}, {
  name: "the v2 manifest",
  samples: [newManifest(layoutV2(), "zh-CN", ["core", "dashboard"]) + MODULES],
  generate: anyYaml,
  read: (text) => addToManifest(text, ["module-parallel"], yaml),
}, {
  name: "a preset's manifest",
  samples: [...Deno.readDirSync(sourcePath("presets"))].map(({ name }) => source(`presets/${name}/preset.yaml`)).sort(),
  generate: anyYaml,
  read: (text) => readPreset(text, "sample", yaml),
}, {
  name: "the settings",
  samples: [SETTINGS],
  generate: toml,
  read: (text) => [readSettings(text), readProjectChoice("harness.toml", text)],
}, {
  name: "a profile",
  samples: examples("profiles", "toml").slice(0, 1),
  generate: toml,
  read: (text) => readProfileFile("sample.toml", text, "project"),
}, {
  name: "the user's configuration",
  samples: examples("profiles", "toml").slice(1),
  generate: toml,
  read: (text) => readUserConfig("harness.toml", text),
}, {
  name: "a run from CI",
  samples: examples("contracts", "json"),
  generate: json,
  read: (text) => readDocument(unfenced(text), ExternalRun, "invalid"),
}, {
  name: "a JUnit report",
  samples: [REPORT],
  generate: junit,
  read(text) {
    const isFile = (file: string) => ["a.test.js", "tests/test_a.py"].includes(file);
    const where = { absoluteRoot: "/project", folders: [""], words: ["a.test.js"], isFile, sourceOf: () => '"sums"' };
    const cases = readJUnit(text) ?? [];
    for (const { outcome } of cases) assert.equal(typeof outcome, "string");
    outcomesOf(cases, TESTS, where);
  },
}, {
  name: "redaction",
  samples: [OUTPUT],
  read(text) {
    assert(!redactText(RULES, text).includes("a-value-of-ours"));
    redactProse(RULES, text, "/project", "/home/me");
    const words = ["sh", ...text.split("\n")];
    commandLineOf(words, redactWords(RULES, words), false, { root: "/project", cwd: ".", exists: () => true });
  },
}, {
  name: "the reviewers",
  samples: [REVIEWERS],
  read: readReviewers,
}, {
  name: "a hook's input",
  samples: [JSON.stringify(CALL)],
  generate: json,
  read: (text) => readCall(text, undefined),
}, {
  name: "an agent's settings",
  samples: ['{\n  "hooks": { "Stop": [{ "command": "a" }, 1] },\n  "model": "b"\n}\n'],
  generate: json,
  read(text) {
    const file = new JsonFile("settings.json", text, true);
    const added = new JsonFile("settings.json", file.append(file.root, [1], "more"), true);
    added.remove(added.root.children![0]!);
  },
}, {
  name: "an agent's instructions",
  samples: [`# Agents\n\n${blockOf("Run harness")}\n\n*.md text eol=lf\n`],
  read: (text) => [withUnionRules(text, layoutV1), withoutBlock(text), findBlock("AGENTS.md", text)],
}];
