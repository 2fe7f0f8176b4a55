// Input at each limit is read, and input just over it is refused by name, both within a cap on memory.
import assert from "node:assert/strict";
import { EXECUTABLE } from "../support/executable.ts";
import { folderOf, handTask } from "../support/fixtures.ts";
import { type Repo, testRepo } from "../support/repo.ts";

const MB = 2 ** 20;
/** It caps what is mapped for writing, of which Deno has about 500 MB before it reads anything. */
const CAP = Deno.build.os === "linux" ? ["prlimit", `--data=${1280 * MB}`, "--core=0"] : [];
const TASK = folderOf("big");

/** A text of exactly `size` bytes, whose last line is a comment. */
const padded = (start: string, size: number): string => `${start}#`.padEnd(size, "x");
const nested = (levels: number): string => "[".repeat(levels) + "1" + "]".repeat(levels);

interface Limit {
  readonly file: string;
  readonly most: number;
  readonly text: (size: number) => string;
  readonly command: string;
  readonly refusal: RegExp;
}

const PRESET = "version: 1\ncompatibleBudgets: [simple]\nwriteScopes:\n  a: a.txt\naudit:\n  manifestRequired: true\n";
const MANIFEST = "coding-agent-harness/harness.yaml";

const LIMITS: Readonly<Record<string, Limit>> = {
  "a document's bytes": {
    file: `${TASK}/findings.md`,
    most: 16 * MB,
    text: (size) => padded("", size),
    command: "search word",
    refusal: /findings\.md/,
  },
  "a document's lines": {
    file: `${TASK}/brief.md`,
    most: 60_000,
    text: (lines) => "| a | b |\r".repeat(lines),
    command: "task-list",
    refusal: /brief\.md: This file is over the limit of 60000 lines/,
  },
  "lines of records": {
    file: `${TASK}/events.jsonl`,
    most: 60_000,
    text: (lines) =>
      Array.from(
        { length: lines },
        (_, id) => `{"v":1,"id":"${id}","at":"2026-03-04T00:00:00.000Z","type":"note","kind":"plan","text":"a"}\n`,
      ).join(""),
    command: "task-list",
    refusal: /events\.jsonl: This file is over the limit of 60000 lines/,
  },
  "settings": {
    file: ".harness/harness.toml",
    most: MB,
    text: (size) => padded(`exempt = [\n${'"a",\n'.repeat(200_000)}]\n`, size),
    command: "task-list",
    refusal: /harness\.toml: This is over the limit of 1 MB/,
  },
  "a YAML manifest": {
    file: MANIFEST,
    most: MB,
    text: (size) => padded(`version: 2\nx:\n${"- a\n".repeat(250_000)}`, size),
    command: "task-list",
    refusal: /harness\.yaml: This is over the limit of 1 MB/,
  },
  "YAML's depth": {
    file: MANIFEST,
    most: 32,
    text: (levels) => `version: 2\nx: ${nested(levels - 1)}\n`,
    command: "task-list",
    refusal: /harness\.yaml: .*nested too deeply/,
  },
  "JSON's depth": {
    file: ".harness-capabilities.json",
    most: 32,
    text: (levels) => `{"x": ${nested(levels - 1)}}`,
    command: "add-capability dashboard --dry-run",
    refusal: /past the limit of 32 levels/,
  },
  "a preset's manifest": {
    file: "mine/preset.yaml",
    most: MB,
    text: (size) => padded(PRESET, size),
    command: "preset check mine",
    refusal: /over the limit of 1 MB/,
  },
  "a note": {
    file: "note.txt",
    most: 65_536,
    text: (size) => "a".repeat(size),
    command: "note --kind context --task big --from-file note.txt",
    refusal: /over the limit of 65536 characters/,
  },
};

async function capped(repo: Repo, command: string): Promise<{ code: number; said: string }> {
  const { code, stdout, stderr } = await repo.exec([...CAP, ...EXECUTABLE, ...command.split(" ")]);
  return { code, said: stdout + stderr };
}

Deno.test("each input is read at its limit and refused past it", async (t) => {
  await using repo = await testRepo({ files: handTask("big") });
  for (const [name, { file, most, text, command, refusal }] of Object.entries(LIMITS)) {
    await t.step(name, async () => {
      repo.write(file, text(most));
      const within = await capped(repo, command);
      assert.equal(within.code, 0, within.said);
      assert.doesNotMatch(within.said, refusal);
      repo.write(file, text(most + 1));
      assert.match((await capped(repo, command)).said, refusal);
    });
    await repo.sh("git checkout -q .; git clean -qfd");
  }

  await t.step("a batch of tasks", async () => {
    const archive = (count: number) => {
      repo.write("list.json", JSON.stringify({ taskIds: Array.from({ length: count }, (_, id) => `task-${id}`) }));
      return capped(repo, "task-archive-batch --task-list list.json --archived-by Me");
    };
    assert.match((await archive(10_000)).said, /"task-0"/);
    assert.match((await archive(10_001)).said, /over the limit of 10000 tasks/);
  });

  await t.step("a write that would pass a limit", async () => {
    const file = `${TASK}/progress.md`;
    const full = "\n".repeat(60_000 - repo.read(file).split("\n").length + 1) + repo.read(file);
    repo.write(file, full);
    assert.match((await capped(repo, "task-log big --message More")).said, /too large to be read again.*60000 lines/);
    assert.equal(repo.read(file), full);
  });

  await t.step("a report that is too large is not taken for a missing one", async () => {
    repo.write("report.sh", `head -c ${16 * MB + 1} /dev/zero | tr '\\0' x >../report.xml`);
    const command = `validate --task big --why Big --junit ${repo.base}/report.xml -- sh report.sh`;
    assert.match((await capped(repo, command)).said, /report\.xml cannot be read.*over the limit of 16 MB/);
  });

  await t.step("a mistake after a long list in the settings is told without a long search for its line", async () => {
    repo.write(".harness/harness.toml", `exempt = [\n${'"a",\n'.repeat(200_000)}]\noops = 1\n`);
    assert.match((await capped(repo, "task-list")).said, /harness\.toml: "oops" is not a key/);
  });
});
