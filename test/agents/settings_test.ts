import assert from "node:assert/strict";
import fc from "fast-check";
import { parse } from "jsonc-parser";
import { AGENT_NAMES, type AgentName, AGENTS } from "../../src/domain/agents/agents.ts";
import { partsOf, standingOf } from "../../src/domain/agents/parts.ts";
import { planInstall, planUninstall } from "../../src/domain/agents/plan.ts";
import { Draft } from "../../src/domain/changes/draft.ts";
import { contentHash } from "../../src/domain/project/projections.ts";
import { memoryReader } from "../support/memory_reader.ts";

type Files = Record<string, string>;

const siteOf = (files: Files) => ({ reader: new Draft(memoryReader(files)), resolve: (path: string) => path });

function after(files: Files, name: AgentName, plan: typeof planInstall, force = false): Files {
  const site = siteOf(files);
  plan(site, name, force);
  const written = site.reader.toChange(undefined).files.map(({ path, after }) => [path, after]);
  return Object.fromEntries([...new Map([...Object.entries(files), ...written] as Array<[string, string]>)]
    .filter(([, text]) => text !== undefined));
}

const standings = (files: Files, name: AgentName): string =>
  partsOf(siteOf(files), name).map((part) => standingOf(siteOf(files), part)).join(" ");

function roundTrip(files: Files, name: AgentName): Files {
  const installed = after(files, name, planInstall);
  assert.equal(standings(installed, name), "current current current current current");
  assert.deepEqual(after(installed, name, planInstall), installed);
  assert.deepEqual(after(installed, name, planUninstall), files);
  return installed;
}

const [CLAUDE, GEMINI, CODEX, CURSOR] = [
  AGENTS.claude.hooks,
  AGENTS.gemini.hooks,
  AGENTS.codex.mcp,
  AGENTS.cursor.hooks,
];

Deno.test("uninstalling gives back the bytes that were there", () => {
  for (const name of AGENT_NAMES) roundTrip({}, name);
  const forms: Array<[AgentName, string, Array<string>]> = [
    ["claude", CLAUDE, [
      "",
      "\n",
      "{}",
      "{ }\r\n",
      '{"hooks":{"Stop":[]}}',
      '\uFEFF{\n "a": 1\n}',
    ]],
    ["gemini", GEMINI, ["// a\n{}\n", "{ /* a, */ }", "{\n  // a\n}", '{\n  "a": "http://b" // c, d\n  /* e */\n}']],
    ["cursor", CURSOR, [
      '{"version": 1}',
      '{"hooks":{"stop":[{"command":"a"}]}}',
      '{\n  "version": 1,\n  "hooks": {}\n}',
    ]],
    ["codex", CODEX, [
      "",
      "# a",
      'model = "a"\r\n',
      '[mcp_servers.a]\ncommand = "a"\n\n\n',
      "\uFEFF",
      "[mcp_servers]\n",
    ]],
    ["codex", "AGENTS.md", ["", "\n", "a", "a\r\n\r\n", "a\rb\r", "\uFEFF# a\n", "Marks: `<!-- harness:begin -->`\n"]],
  ];
  for (const [name, file, texts] of forms) for (const text of texts) roundTrip({ [file]: text }, name);
});

Deno.test("any settings keep their values and layout, also when another clone uninstalls", () => {
  const others = fc.dictionary(fc.stringMatching(/^x[a-z]{0,4}$/), fc.jsonValue({ maxDepth: 2 }), {
    minKeys: 1,
    maxKeys: 3,
  });
  const theirs = fc.constantFrom({}, { hooks: { AfterAgent: [{ hooks: [{ command: "a" }] }] } }, {
    mcpServers: { a: {} },
  });
  const forms = [others, theirs, fc.constantFrom("", "  ", "    ", "\t"), fc.constantFrom("\n", "\r\n")] as const;
  fc.assert(
    fc.property(...forms, (others, theirs, indent, lineEnd) => {
      const text = `${JSON.stringify({ ...theirs, ...others }, null, indent)}\n`.replaceAll("\n", lineEnd);
      const written = roundTrip({ [GEMINI]: text }, "gemini")[GEMINI] ?? "";
      assert.equal(written, `${JSON.stringify(JSON.parse(written), null, indent)}\n`.replaceAll("\n", lineEnd));
      assert.deepEqual(after({ [GEMINI]: written }, "gemini", planUninstall), { [GEMINI]: text });
    }),
    { seed: 1, numRuns: 60 },
  );
});

Deno.test("what the user adds after installing outlives uninstalling", () => {
  const files = after(after({}, "gemini", planInstall), "codex", planInstall);
  files[GEMINI] = files[GEMINI]!.replace(/30000\s*\}/, '$&, // mine\n{ "command": "a" }').replace(
    /\n\}\n$/,
    ',\n"b": 1}',
  );
  files[CODEX] += '\n[mcp_servers.a]\ncommand = "a"\n';
  files["AGENTS.md"] += "\nMine\n";
  const { [GEMINI]: json = "", ...rest } = after(after(files, "gemini", planUninstall), "codex", planUninstall);
  assert.deepEqual(rest, { [CODEX]: '[mcp_servers.a]\ncommand = "a"\n', "AGENTS.md": "Mine\n" });
  const errors: Parameters<typeof parse>[1] = [];
  assert.deepEqual([parse(json, errors), errors], [
    { hooks: { SessionStart: [{ hooks: [{ command: "a" }] }] }, b: 1 },
    [],
  ]);
  assert.match(json, /\/\/ mine\n/);
});

Deno.test("stale parts are renewed, and the user's own versions are kept", () => {
  const current = after({}, "claude", planInstall);
  const { skill } = AGENTS.claude;
  const stale = {
    ...current,
    [skill]: `Old\n<!-- harness ${contentHash("Old\n").slice(0, 8)} -->\n`,
    "CLAUDE.md": current["CLAUDE.md"]!.replace("Track", "Note"),
    [CLAUDE]: current[CLAUDE]!.replace("stop --agent claude", "stop"),
  };
  assert.equal(standings(stale, "claude"), "stale stale current stale current");
  assert.deepEqual(after(stale, "claude", planInstall), current);

  const own = {
    [skill]: `Mine\n${current[skill]}`,
    [CLAUDE]: current[CLAUDE]!.replaceAll('"harness', '"npx harness'),
    ".mcp.json": '{"mcpServers":{"harness":{"command":"harness","args":["mcp"],"env":{}}}}',
  };
  const installed = after(own, "claude", planInstall);
  assert.equal(standings(installed, "claude"), "custom current custom custom custom");
  assert.deepEqual(after(installed, "claude", planUninstall), own);
  assert.equal(after(own, "claude", planInstall, true)[skill], current[skill]);
});

Deno.test("the block goes where the agent reads", () => {
  const cases: Array<[AgentName, Files, string]> = [
    ["claude", { "CLAUDE.md": "@AGENTS.md\n" }, "AGENTS.md"],
    ["claude", { "AGENTS.md": "a\n" }, "CLAUDE.md"],
    ["gemini", { [GEMINI]: '{"context":{"fileName":["A.md","AGENTS.md"]}}' }, "AGENTS.md"],
    ["gemini", { [GEMINI]: '{"context":{"fileName":"A.md"}}' }, "A.md"],
  ];
  for (const [name, files, expected] of cases) {
    const holders = Object.entries(roundTrip(files, name)).filter(([, text]) => text.includes("harness:begin"));
    assert.deepEqual(holders.map(([file]) => file), [expected]);
  }
});

Deno.test("settings that cannot be merged into are reported with their line", () => {
  const cases: Array<[AgentName, string, string, number, RegExp]> = [
    ["claude", CLAUDE, "{\n// a\n}", 2, /a comment/],
    ["gemini", GEMINI, '{\n"a": 1,\n}', 3, /comma after the last/],
    ["claude", ".mcp.json", "\n[]", 2, /not an object/],
    ["claude", CLAUDE, '{"hooks": {},\n"hooks": {}}', 2, /given twice/],
    ["cursor", CURSOR, '{"hooks": {\n"stop": {}}}', 2, /"stop" is not an array/],
    ["gemini", GEMINI, '{\n"mcpServers": {\n"harness": {"command": "other"}}}', 3, /Another MCP server/],
    ["codex", CODEX, "a = 1\nb = \n", 2, /TOML/],
    ["codex", CODEX, "a = 1\nmcp_servers = {}\n", 2, /inline table/],
    ["codex", "AGENTS.md", "a\n<!-- harness:begin -->\nb\n", 2, /not one pair/],
  ];
  for (const [name, file, text, line, reason] of cases) {
    assert.throws(() => after({ [file]: text }, name, planInstall), { file, line, reason });
  }
});

Deno.test("an integer of 64 bits in Codex's settings is no obstacle", () => {
  const own = { [CODEX]: "limit = 9223372036854775807\n" };
  const installed = after(own, "codex", planInstall);
  assert.match(installed[CODEX] ?? "", /mcp_servers\.harness/);
  assert.deepEqual(after(installed, "codex", planUninstall), own);
});
