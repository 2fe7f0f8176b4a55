// The repository of one sequence, and the faults that it can be put under.
import { shellLine, shellWord } from "../../src/domain/shell.ts";
import { bundleWith, EXECUTABLE, sourcePath } from "../support/executable.ts";
import { Repo, type Result } from "../support/repo.ts";
import { type Act, SCRIPTS } from "./acts.ts";

export type Fault =
  | { readonly kind: "none" }
  /** Just before the nth call that changes the disk or starts a program. */
  | { readonly kind: "kill at step"; readonly step: number }
  /** After this share of the time that a command takes. */
  | { readonly kind: "kill in time"; readonly share: number }
  | { readonly kind: "full disk"; readonly blocksLeft: number }
  | { readonly kind: "read-only"; readonly folder: string };

export interface Setup {
  readonly layout: "v1" | "v2";
  readonly gitOnPath: boolean;
  readonly commits: boolean;
  /** Whether to mount a disk, where that is allowed. Otherwise a limit on file size and permissions stand in. */
  readonly mounts: boolean;
}

export const SOURCES = ["src/a.txt", "src/b.txt", "src/new.txt"];
export const KILLED = 128 + 9;
const WATCHED = bundleWith("--preload", sourcePath("test/support/kill_at.ts"));
const ROOMY = "64m";
/** Root is bound by permissions only once it has given up this capability. */
const UNPRIVILEGED = Deno.uid() === 0 ? ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] : [];

export class World implements AsyncDisposable {
  /** How long the last command took that nothing disturbed, in milliseconds. */
  #pace = 200;

  private constructor(readonly repo: Repo, readonly mounted: boolean) {}

  static async create({ layout, gitOnPath, commits, mounts }: Setup): Promise<World> {
    const repo = new Repo({ gitOnPath });
    const mount = `mount -t tmpfs -o size=${ROOMY} tmpfs ${shellWord(repo.root)}`;
    const world = new World(repo, mounts && (await repo.exec(["/bin/sh", "-c", mount], { cwd: ".." })).code === 0);
    try {
      repo.writeProgram("../bin/harness", '#!/bin/sh\neval "$LAUNCH" \'"$@"\'\n');
      await repo.sh('ln -s "$(command -v sh)" ../bin/sh; git init -q --template=');
      for (const script of SCRIPTS) repo.write(script, 'echo "Ran the tests"; exit "$OUTCOME"\n');
      for (const source of SOURCES.slice(0, -1)) repo.write(source, "0\n");
      repo.write(".harness/harness.toml", `commit = ${commits}\n`);
      await repo.commit();
      await repo.ok("init", "--layout", layout);
      return world;
    } catch (error) {
      await world[Symbol.asyncDispose]();
      throw error;
    }
  }

  /** Runs the commands all at once under a fault, and lifts it. */
  async perform(acts: ReadonlyArray<Act>, fault: Fault): Promise<Array<Result>> {
    const [impose, lift] = this.#scriptsFor(fault);
    if (impose) await this.repo.sh(impose, { cwd: ".." });
    try {
      const began = performance.now();
      // One caller is killed, and the others meet what it leaves.
      const spared = (index: number) => index > 0 && fault.kind.startsWith("kill");
      const results = await Promise.all(acts.map((act, index) => this.#run(act, spared(index) ? undefined : fault)));
      if (fault.kind === "none" && acts.length === 1 && !acts[0]?.atTerminal) this.#pace = performance.now() - began;
      return results;
    } finally {
      if (lift) await this.repo.sh(lift, { cwd: ".." });
    }
  }

  #scriptsFor(fault: Fault): [impose?: string, lift?: string] {
    const root = shellWord(this.repo.root);
    if (fault.kind === "full disk" && this.mounted) {
      const blocks = `$(($(stat -f -c '%b - %f' ${root}) + ${fault.blocksLeft}))`;
      return [`mount -o remount,nr_blocks=${blocks} ${root}`, `mount -o remount,size=${ROOMY} ${root}`];
    }
    if (fault.kind !== "read-only" || !this.repo.exists(fault.folder)) return [];
    const folder = shellWord(this.repo.path(fault.folder));
    return this.mounted
      ? [`mount --bind -o ro ${folder} ${folder}`, `umount -l ${folder}`]
      : [`chmod -R a-w ${folder}`, `chmod -R u+w ${folder}`];
  }

  #launcher(fault: Fault | undefined): string {
    const path = this.repo.options.gitOnPath ? [] : ["env", `PATH=${this.repo.path("../bin")}`];
    const exec = (...words: Array<string>) => `exec ${shellLine(words)}`;
    if (fault?.kind === "kill at step") return `export KILL_AT=${fault.step}; ${exec(...path, ...WATCHED)}`;
    if (!this.mounted && fault?.kind === "read-only") return exec(...UNPRIVILEGED, ...path, ...EXECUTABLE);
    const limit = !this.mounted && fault?.kind === "full disk" ? `trap '' XFSZ; ulimit -f ${fault.blocksLeft}; ` : "";
    return limit + exec(...path, ...EXECUTABLE);
  }

  async #run({ task, args, exit, atTerminal }: Act, fault: Fault | undefined): Promise<Result> {
    const env = { LAUNCH: this.#launcher(fault), OUTCOME: `${exit}` };
    if (atTerminal) return this.repo.atTerminal(args, this.foldersOf(task)[0]?.split("/").at(-1) ?? "", { env });
    const json = args.toSpliced(args.includes("--") ? args.indexOf("--") : args.length, 0, "--json");
    const child = this.repo.spawn([this.repo.path("../bin/harness"), ...json], { env });
    const kill = () => Promise.try(() => child.kill("SIGKILL")).catch(() => {}); // It may have just ended.
    const timer = fault?.kind === "kill in time" ? setTimeout(kill, fault.share * this.#pace) : undefined;
    const [{ code, stdout, stderr }] = await Promise.all([child.output(), child.stdin.close()]);
    clearTimeout(timer);
    return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
  }

  /** The task's own folder, and then that of its waiting records. */
  foldersOf(task: string): Array<string> {
    const roots = ["docs/09-PLANNING/TASKS", "coding-agent-harness/planning/tasks", ".harness-local/tasks"];
    return [...roots, ".harness-local/pending"].filter((root) => this.repo.exists(root)).flatMap((root) =>
      [...Deno.readDirSync(this.repo.path(root))].filter(({ name }) => name.includes(`-${task}-`))
        .map(({ name }) => `${root}/${name}`)
    );
  }

  /** All that the disk holds of a task, read without the product. */
  textOf(task: string): string {
    return this.foldersOf(task).flatMap((folder) =>
      [...Deno.readDirSync(this.repo.path(folder))].filter(({ name }) => /\.(?:md|jsonl)$/.test(name))
        .map(({ name }) => this.repo.read(`${folder}/${name}`))
    ).join("\n");
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (this.mounted) await this.repo.sh(`umount -l ${shellWord(this.repo.root)}`, { cwd: ".." });
    await this.repo[Symbol.asyncDispose]();
  }
}
