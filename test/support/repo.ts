// A real repository in a temporary folder, and the real executable to run in it.
import assert from "node:assert/strict";
import { parentOf } from "../../src/domain/project/paths.ts";
import { shellWord } from "../../src/domain/shell.ts";
import { DENO_DIR, EXECUTABLE } from "./executable.ts";
import { playTranscript, type Result } from "./transcript.ts";

export type { Result };

export interface RepoOptions {
  /** Arguments for `harness init`, or `false` for a repository with no harness. */
  readonly init?: ReadonlyArray<string> | false;
  /** Written and committed before `init`. */
  readonly files?: Readonly<Record<string, string>>;
  /** `false`: a plain folder, until `init` makes it a repository. */
  readonly repository?: boolean;
  /** `false`: harness finds no programs on its PATH. The test's own commands still do. */
  readonly gitOnPath?: boolean;
  readonly env?: Readonly<Record<string, string>>;
  /** Part of the name of the folder that holds the repository, the home folder and the temporary one. */
  readonly name?: string;
}

export interface RunOptions {
  /** Relative to the repository. */
  readonly cwd?: string;
  readonly env?: Readonly<Record<string, string>>;
  readonly stdin?: string;
}

/** An answer, or something to do while the question is on the screen that then gives the answer. */
export type Answer = string | (() => string | Promise<string>);

// deno-lint-ignore no-explicit-any
export type Json = any;

const GIT_CONFIG = `[user]
name = Test Person
email = person@example.com
[init]
defaultBranch = main
[core]
quotePath = false
[maintenance]
auto = false
`;

const END_OF_INPUT = "\x04";

export class Repo implements AsyncDisposable {
  /** Holds the repository and the home folder, and has room for whatever else a test needs. */
  readonly base: string;
  readonly root: string;
  readonly home: string;
  /** The whole environment of every command. `harness` is on its PATH. */
  readonly env: Record<string, string>;
  readonly #harnessEnv: Record<string, string>;

  constructor(readonly options: RepoOptions) {
    const made = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "harness-test-" }));
    this.base = made + (options.name ?? "");
    Deno.renameSync(made, this.base);
    this.root = `${this.base}/repo`;
    this.home = `${this.base}/home`;
    this.env = {
      PATH: `${this.base}/bin:${Deno.env.get("PATH")}`,
      HOME: this.home,
      XDG_CONFIG_HOME: `${this.home}/.config`,
      XDG_STATE_HOME: `${this.home}/.local/state`,
      XDG_CACHE_HOME: `${this.home}/.cache`,
      XDG_DATA_HOME: `${this.home}/.local/share`,
      TMPDIR: `${this.base}/tmp`,
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_CEILING_DIRECTORIES: this.base,
      DENO_DIR,
      HARNESS_RUNTIME_DIR: `${DENO_DIR}/runtime`,
      DENO_NO_UPDATE_CHECK: "1",
      NO_COLOR: "1",
      TZ: "UTC",
      ...options.env,
    };
    this.#harnessEnv = options.gitOnPath === false ? { PATH: `${this.base}/bin` } : {};
    for (const folder of [this.root, `${this.base}/tmp`]) Deno.mkdirSync(folder);
    this.write("../home/.gitconfig", GIT_CONFIG);
    const path = this.#harnessEnv.PATH ? `export PATH=${shellWord(this.#harnessEnv.PATH)}\n` : "";
    this.writeProgram("../bin/harness", `#!/bin/sh\n${path}exec ${EXECUTABLE.map(shellWord).join(" ")} "$@"\n`);
  }

  path(path: string): string {
    return path.startsWith("/") ? path : `${this.root}/${path}`;
  }

  /** Starts any program, with all three streams piped. */
  spawn([program = "", ...args]: ReadonlyArray<string>, { cwd = ".", env }: RunOptions = {}): Deno.ChildProcess {
    const streams = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
    const options = { args, cwd: this.path(cwd), clearEnv: true, env: { ...this.env, ...env }, ...streams };
    return new Deno.Command(program, options).spawn();
  }

  /** Runs any program to its end. */
  async exec(command: ReadonlyArray<string>, options: RunOptions = {}): Promise<Result> {
    const child = this.spawn(command, options);
    // A program may end without reading its input.
    const fed = new Blob([options.stdin ?? ""]).stream().pipeTo(child.stdin).catch(() => {});
    const [{ code, stdout, stderr }] = await Promise.all([child.output(), fed]);
    return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
  }

  /** Runs harness. */
  run(...args: Array<string>): Promise<Result> {
    return this.runWith({}, ...args);
  }

  runWith(options: RunOptions, ...args: Array<string>): Promise<Result> {
    return this.exec([...EXECUTABLE, ...args], { ...options, env: { ...this.#harnessEnv, ...options.env } });
  }

  /** Runs harness, which must succeed, and gives its output. */
  async ok(...args: Array<string>): Promise<string> {
    return outputOf(`harness ${args.join(" ")}`, await this.run(...args));
  }

  /** Runs harness with `--json`. A refusal is `{ error: { code, message, hint } }`. */
  async json(...args: Array<string>): Promise<Json> {
    const { stdout, stderr } = await this.run(
      ...args.toSpliced(args.includes("--") ? args.indexOf("--") : args.length, 0, "--json"),
    );
    assert(stdout !== "", `harness ${args.join(" ")} printed no JSON\n${stderr}`);
    return JSON.parse(stdout);
  }

  /** Runs Git, which must succeed, and gives its output without the last line break. */
  async git(...args: Array<string>): Promise<string> {
    return outputOf(`git ${args.join(" ")}`, await this.exec(["git", ...args]));
  }

  /** The same for a shell script. */
  async sh(script: string, options?: RunOptions): Promise<string> {
    return outputOf(script, await this.exec(["/bin/sh", "-ec", script], options));
  }

  /** Commits everything, as the user would. */
  async commit(message = "Work by hand"): Promise<void> {
    await this.sh(`git add -A; git commit -q --allow-empty -m ${shellWord(message)}`);
  }

  write(path: string, content: string | Uint8Array): void {
    Deno.mkdirSync(parentOf(this.path(path)), { recursive: true });
    Deno.writeFileSync(this.path(path), typeof content === "string" ? new TextEncoder().encode(content) : content);
  }

  /** A shell writes it: a process that another test forks would inherit our open file, and make it too busy to run. */
  writeProgram(path: string, script: string): void {
    Deno.mkdirSync(parentOf(this.path(path)), { recursive: true });
    const args = ["-ec", 'printf %s "$1" >"$2"; chmod 755 "$2"', "sh", script, this.path(path)];
    assert(new Deno.Command("sh", { args }).outputSync().success, path);
  }

  writeAll(files: Readonly<Record<string, string>>): void {
    for (const [path, text] of Object.entries(files)) this.write(path, text);
  }

  read(path: string): string {
    return Deno.readTextFileSync(this.path(path));
  }

  /** Replaces something that must be in the file. */
  edit(path: string, from: string | RegExp, to: string): void {
    const before = this.read(path);
    const after = before.replace(from, to);
    assert.notEqual(after, before, `${path} has no ${from}:\n${before}`);
    this.write(path, after);
  }

  remove(path: string): void {
    Deno.removeSync(this.path(path), { recursive: true });
  }

  exists(path: string): boolean {
    try {
      return Boolean(Deno.lstatSync(this.path(path)));
    } catch {
      return false;
    }
  }

  /**
   * Plays a terminal session. `$ ` starts a shell command; below it come its stdout, its stderr behind `! `, and
   * `[exit N]` unless that is 0. `[..]` matches any text within a line, and a line of `...` any lines of output.
   */
  transcript(script: string, options?: RunOptions): Promise<void> {
    return playTranscript(script, (line) => this.exec(["/bin/sh", "-c", line], options));
  }

  /** Runs harness on a pseudo-terminal, and types a line at each question. `stdout` is the screen. */
  atTerminal(args: ReadonlyArray<string>, typed?: Answer | ReadonlyArray<Answer>, options?: RunOptions) {
    return this.execAtTerminal([this.path("../bin/harness"), ...args], typed, options);
  }

  /** The same for any program. */
  async execAtTerminal(
    command: ReadonlyArray<string>,
    typed: Answer | ReadonlyArray<Answer> = [],
    options: RunOptions = {},
  ): Promise<Result> {
    const script = Deno.build.os === "linux"
      ? ["script", "-qec", command.map(shellWord).join(" "), "/dev/null"]
      : ["script", "-q", "/dev/null", ...command];
    const child = this.spawn(script, options);
    const keyboard = child.stdin.getWriter();
    const answers = [typed].flat();
    let screen = "";
    for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
      screen += text;
      if (!/[:?\]>] $/.test(screen)) continue;
      const answer = answers.shift();
      const keys = answer === undefined ? END_OF_INPUT : `${typeof answer === "string" ? answer : await answer()}\n`;
      await keyboard.write(new TextEncoder().encode(keys)).catch(() => {});
    }
    const [{ code }, stderr] = await Promise.all([child.status, new Response(child.stderr).text()]);
    await keyboard.close().catch(() => {});
    return { code, stdout: screen.replaceAll("\r\n", "\n"), stderr };
  }

  /** An independent copy of the repository as it is now, which is quicker than making it again. */
  async copy(options: RepoOptions = this.options): Promise<Repo> {
    const copy = new Repo(options);
    await this.exec(["cp", "-Rp", `${this.root}/.`, copy.root]).then((result) => outputOf("cp", result));
    return copy;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return Deno.remove(this.base, { recursive: true });
  }
}

function outputOf(command: string, { code, stdout, stderr }: Result): string {
  assert.equal(code, 0, `${command} exited with ${code}\n${stdout}${stderr}`);
  return stdout.replace(/\n$/, "");
}

/** A repository with its own home and identity, after `harness init` unless the options say otherwise. */
export async function testRepo(options: RepoOptions = {}): Promise<Repo> {
  const repo = new Repo(options);
  repo.writeAll(options.files ?? {});
  if (options.repository !== false) {
    await repo.git("init", "-q", "--template=");
    for (const folder of ["hooks", "info"]) Deno.mkdirSync(repo.path(`.git/${folder}`));
    if (options.files !== undefined) await repo.commit("First commit");
  }
  if (options.init !== false) await repo.ok("init", ...options.init ?? []);
  return repo;
}
