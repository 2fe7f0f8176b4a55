import assert from "node:assert/strict";
import * as Effect from "effect/Effect";
import type { GitFailed } from "../../src/domain/errors.ts";
import { parentOf } from "../../src/domain/project/paths.ts";
import { makeGit } from "../../src/layers/git/live.ts";
import type { CommitRequest, Git, PreparedCommit, SharedEdit } from "../../src/services/git.ts";

export type Layer = "system" | "isomorphic";

export const run = Effect.runPromise;

export const failureOf = <A>(effect: Effect.Effect<A, GitFailed>): Promise<GitFailed> => run(Effect.flip(effect));

const FIRST_COMMIT = `
  git init -q; mkdir task; echo plan >task/plan.md; echo code >code.txt; printf 'top\\nrows\\n' >ledger.md
  git add .; git commit -qm first`;

/** A temporary folder with its own home. The layer under test gets Git on its PATH, or not; `sh` always has it. */
export const PUBLISHED = { stands: true };

export class Sandbox implements Disposable {
  readonly base = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "harness-git-test-" }));
  readonly env: Record<string, string>;
  /** The project, and where `sh` runs. */
  root = `${this.base}/repo`;

  constructor(layer: Layer) {
    Deno.mkdirSync(this.root);
    this.env = {
      HOME: `${this.base}/home`,
      PATH: layer === "system" ? Deno.env.get("PATH") ?? "" : "",
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_CEILING_DIRECTORIES: this.base,
    };
    this.write("../home/.gitconfig", "[user]\nname = Ada\nemail = ada@example.com\n[init]\ndefaultBranch = main\n");
  }

  get git(): Git["Service"] {
    return makeGit(this.root, this.env);
  }

  /** Runs a script that must succeed, and gives its output. */
  async sh(script: string): Promise<string> {
    const { success, stdout, stderr } = await new Deno.Command("/bin/sh", {
      args: ["-ec", script],
      cwd: this.root,
      clearEnv: true,
      env: { HOME: `${this.base}/home`, PATH: Deno.env.get("PATH") ?? "", GIT_CONFIG_NOSYSTEM: "1" },
    }).output();
    assert(success, `${script}\n${new TextDecoder().decode(stderr)}`);
    return new TextDecoder().decode(stdout).trimEnd();
  }

  write(path: string, text: string): void {
    Deno.mkdirSync(parentOf(`${this.root}/${path}`), { recursive: true });
    Deno.writeTextFileSync(`${this.root}/${path}`, text);
  }

  /** Adds a line to a shared file, as the tool would. */
  append(path: string, line: string): SharedEdit {
    const edit = (text = "") => `${text}${line}${text.includes("\r\n") ? "\r\n" : "\n"}`;
    let before: string | undefined;
    try {
      before = Deno.readTextFileSync(`${this.root}/${path}`);
    } catch { /* The edit creates it. */ }
    this.write(path, edit(before));
    return { path, before, edit };
  }

  /** Prepares a commit of `task`, unless told otherwise, as a journal would hand it back. */
  async prepare(request: Partial<CommitRequest> = {}): Promise<PreparedCommit> {
    const commit = await run(this.git.prepare({ message: "change", paths: ["task"], shared: [], ...request }));
    assert(commit !== undefined, "nothing to commit");
    return JSON.parse(JSON.stringify(commit));
  }

  async commit(request: Partial<CommitRequest> = {}): Promise<PreparedCommit> {
    assert.equal(await run(this.git.committability), "ready");
    const commit = await this.prepare(request);
    assert.deepEqual(await run(this.git.publish(commit)), PUBLISHED);
    await this.sh("git fsck --strict --no-dangling");
    return commit;
  }

  /** What the last commit changed, and what is still uncommitted, by Git's own account. */
  async outcome(): Promise<{ committed: Array<string>; left: Array<string> }> {
    const output = await this.sh(`
      git -c core.quotePath=off show --format= --name-status --no-renames; echo @
      git -c core.quotePath=off status --porcelain -uall --no-renames`);
    const [committed = [], left = []] = output.split("@").map((part) =>
      part.split("\n").filter(Boolean).map((line) => line.replace("\t", " ").trimEnd())
    );
    return { committed, left };
  }

  [Symbol.dispose](): void {
    Deno.removeSync(this.base, { recursive: true });
  }
}

/** A test in a repository with one commit, or in whatever `start` makes of an empty folder. */
export function testOn(layer: Layer, name: string, body: (box: Sandbox) => Promise<void>, start = FIRST_COMMIT): void {
  Deno.test(`${layer} git: ${name}`, async () => {
    using box = new Sandbox(layer);
    await box.sh(start);
    await body(box);
  });
}

/** A test that both layers must pass. */
export function contract(name: string, body: (box: Sandbox) => Promise<void>, start?: string): void {
  for (const layer of ["system", "isomorphic"] as const) testOn(layer, name, body, start);
}
