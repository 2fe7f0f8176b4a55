import { bytesOf, type Content } from "../../../domain/changes/change.ts";
import { GitFailed } from "../../../domain/errors.ts";
import { parentOf } from "../../../domain/project/paths.ts";
import type { Environment } from "../backend.ts";
import { decode, toBinary } from "../bytes.ts";
import { findProgram } from "../../programs.ts";
import { lockHeld } from "../locks.ts";

const WINDOWS = Deno.build.os === "windows";

/** Variables that would point Git at another repository or index, as a hook's do, or change what a path means. */
const REDIRECTING = new RegExp(
  "^GIT_(DIR|WORK_TREE|IMPLICIT_WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|NAMESPACE|CONFIG|OBJECT_DIRECTORY|" +
    "ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|SHALLOW_FILE|GRAFT_FILE|FLUSH|\\w+_PATHSPECS)$",
);

/** Even plumbing runs the reference-transaction, post-index-change and fsmonitor hooks unless told not to. */
const NO_HOOKS = ["core.hooksPath=/dev/null", "core.fsmonitor="];

/** Well under what each system allows a command line. */
const ARGUMENT_BUDGET = WINDOWS ? 24_000 : 100_000;

type Input = Content | (() => Promise<Content>);

export interface RunOptions {
  /** A function is called once the process has started. */
  readonly input?: Input;
  readonly env?: Environment;
  /** Settings, as `name=value`. */
  readonly config?: ReadonlyArray<string>;
  /** Lets the process outlive us, so that it releases Git's locks even if our whole process group is killed. */
  readonly detached?: boolean;
  /** An exit code that means "there is none". */
  readonly absent?: number;
}

export const findGit = (env: Environment): string | undefined => findProgram("git", env);

async function feed({ stdin }: Deno.ChildProcess, input: Input): Promise<void> {
  const writer = stdin.getWriter();
  // A Git that stops reading has failed, and its exit says why.
  const ignore = (): void => {};
  try {
    writer.write(bytesOf(typeof input === "function" ? await input() : input)).catch(ignore);
  } finally {
    writer.close().catch(ignore);
  }
}

/** Runs Git in one folder. Every method has started its process by the time it returns. */
export class Runner {
  readonly #program: string;
  readonly #cwd: string;
  readonly #env: Environment;

  constructor(program: string, cwd: string, env: Environment) {
    this.#program = program;
    this.#cwd = cwd;
    this.#env = {
      ...Object.fromEntries(Object.entries(env).filter(([name]) => !REDIRECTING.test(name))),
      // If the repository here is damaged, Git must say so and not go on to one further up.
      GIT_CEILING_DIRECTORIES: parentOf(cwd) || "/",
      GIT_LITERAL_PATHSPECS: "1",
      GIT_OPTIONAL_LOCKS: "0",
      GIT_TERMINAL_PROMPT: "0",
    };
  }

  spawn(args: ReadonlyArray<string>, { input, env, config = [], detached = false }: RunOptions): Deno.ChildProcess {
    return new Deno.Command(this.#program, {
      args: [...[...NO_HOOKS, ...config].flatMap((setting) => ["-c", setting]), ...args],
      cwd: this.#cwd,
      clearEnv: true,
      env: { ...this.#env, ...env },
      stdin: input === undefined ? "null" : "piped",
      stdout: "piped",
      stderr: "piped",
      // On Windows it would open a console of its own.
      detached: detached && !WINDOWS,
    }).spawn();
  }

  async bytes(args: ReadonlyArray<string>, options: RunOptions = {}): Promise<Uint8Array> {
    const child = this.spawn(args, options);
    const [output, fed] = [child.output(), options.input !== undefined && feed(child, options.input)];
    await Promise.allSettled([output, fed]);
    await fed;
    const { code, stdout, stderr } = await output;
    if (code !== 0 && code !== options.absent) throw failure(args, decode(stderr));
    return stdout;
  }

  async line(args: ReadonlyArray<string>, options?: RunOptions): Promise<string> {
    return decode(await this.bytes(args, options)).trimEnd();
  }

  /** The output as binary text. */
  async binary(args: ReadonlyArray<string>, options?: RunOptions): Promise<string> {
    return toBinary(await this.bytes(args, options));
  }

  /** The NUL-terminated fields of the output. */
  async fields(args: ReadonlyArray<string>, options?: RunOptions): Promise<Array<string>> {
    return decode(await this.bytes(args, options)).split("\0").slice(0, -1);
  }

  /** The same for a command that ends in paths, however many. */
  async fieldsFor(args: ReadonlyArray<string>, paths: ReadonlyArray<string>): Promise<Array<string>> {
    const runs = commandLines(paths, (path) => path.length)
      .map((some) => this.fields([...args, "--", ...some.map((path) => path || ".")]));
    return (await Promise.all(runs)).flat();
  }
}

/** Splits items into groups that each fit on a command line. */
export function commandLines<A>(items: ReadonlyArray<A>, sizeOf: (item: A) => number): Array<Array<A>> {
  const groups: Array<Array<A>> = [];
  let room = 0;
  for (const item of items) {
    room -= sizeOf(item) + 1;
    if (room < 0) {
      groups.push([]);
      room = ARGUMENT_BUDGET - sizeOf(item);
    }
    groups.at(-1)?.push(item);
  }
  return groups;
}

export function failure([command]: ReadonlyArray<string>, stderr: string): GitFailed {
  // Git translates its messages, but not the file and command names in them.
  const lock = /'((?:\/|[A-Za-z]:\/)[^\n]*\.lock)': (.*)/.exec(stderr);
  if (lock?.[1] !== undefined && !/denied|read-only|space/i.test(lock[2] ?? "")) return lockHeld(lock[1]);
  const trust = /git config --global --add safe\.directory .*/.exec(stderr)?.[0];
  return new GitFailed({
    code: "git-failed",
    message: `git ${command} failed: ${stderr.trim() || "it gave no reason"}`,
    hint: trust ? `If you trust this repository, run: ${trust}` : "Put right what Git reports, then try again.",
  });
}
