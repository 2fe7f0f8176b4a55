// Runs programs in a scratch folder, away from the user's Git settings and caches.
import { shellWord } from "../src/domain/shell.ts";

export type Argv = ReadonlyArray<string>;

export interface Invocation {
  readonly argv: Argv;
  readonly cwd: string;
  /** What the program reads on standard input. */
  readonly input?: (() => string) | undefined;
}

/** A mistake in how the benchmark was called, or a program that failed under it. */
export class BenchError extends Error {}

const decoder = new TextDecoder();
const GIT_CONFIG = "[user]\nname = Bench\nemail = bench@example.test\n[gc]\nauto = 0\n[maintenance]\nauto = false\n";

/**
 * Extra certificates are read at every start, which would slow `node -e 0` and flatter each scaled figure. Agents'
 * variables name their own folders, and would stop the benchmark from playing the reviewer of its own projects.
 */
const NOT_KEPT = /^(NODE_EXTRA_CA_CERTS$|GIT_|CLAUDE_|CODEX_|GEMINI_|CURSOR_|HARNESS_)/;

/** The program on a pseudo-terminal, where its input is typed. */
export const atTerminal = (argv: Argv): Argv =>
  Deno.build.os === "linux"
    ? ["script", "-qec", argv.map(shellWord).join(" "), "/dev/null"]
    : ["script", "-q", "/dev/null", ...argv];

export class Machine implements Disposable {
  readonly scratch = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "harness-bench-" }));
  readonly #env: Record<string, string>;

  constructor() {
    Deno.writeTextFileSync(`${this.scratch}/gitconfig`, GIT_CONFIG);
    const kept = Object.entries(Deno.env.toObject()).filter(([name]) => !NOT_KEPT.test(name));
    this.#env = {
      ...Object.fromEntries(kept),
      GIT_CONFIG_GLOBAL: `${this.scratch}/gitconfig`,
      DENO_DIR: `${this.scratch}/deno`,
      XDG_STATE_HOME: `${this.scratch}/state`,
      NO_COLOR: "1",
    };
  }

  /** A new, empty folder. */
  folder(): string {
    return Deno.makeTempDirSync({ dir: this.scratch });
  }

  command({ argv: [program = "", ...args], cwd }: Invocation, stdin: "null" | "piped" = "null"): Deno.Command {
    return new Deno.Command(program, {
      args,
      cwd,
      env: this.#env,
      clearEnv: true,
      stdin,
      stdout: "piped",
      stderr: "piped",
    });
  }

  /** A program that is waited for cannot be written to, so a shell gives it a file, and is timed with it. */
  #fed({ argv, cwd, input }: Invocation): Invocation {
    if (input === undefined) return { argv, cwd };
    const file = `${this.scratch}/input`;
    Deno.writeTextFileSync(file, input());
    return { argv: ["sh", "-c", 'exec "$@" <"$0"', file, ...argv], cwd };
  }

  /** Runs a program to its end. A check whose answer is no, and that reports no error, has not failed. */
  run(invocation: Invocation): { stdout: string; stderr: string; code: number; ms: number } {
    const command = this.command(this.#fed(invocation));
    const started = performance.now();
    const output = command.outputSync();
    const ms = performance.now() - started;
    const [stdout, stderr] = [decoder.decode(output.stdout), decoder.decode(output.stderr)];
    const complaint = stdout.startsWith('{"error"') ? stdout : stderr;
    if (output.signal !== null || (output.code !== 0 && complaint !== "")) {
      throw new BenchError(`${invocation.argv.join(" ")} failed: ${output.signal ?? complaint.trim()}`);
    }
    return { stdout, stderr, code: output.code, ms };
  }

  git(cwd: string, ...args: Argv): string {
    return this.run({ argv: ["git", ...args], cwd }).stdout.trim();
  }

  [Symbol.dispose](): void {
    Deno.removeSync(this.scratch, { recursive: true });
  }
}
