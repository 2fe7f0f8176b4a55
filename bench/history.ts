import { BenchError, type Machine } from "./machine.ts";

/** Texts by path. */
export type Files = ReadonlyMap<string, string>;

export interface Commit {
  readonly message: string;
  readonly files: Files;
}

const encoder = new TextEncoder();
const data = (text: string): string => `data ${encoder.encode(text).length}\n${text}\n`;

/** Adds commits to the branch in one process, checks the last one out, and answers with their ids. */
export async function commitAll(machine: Machine, cwd: string, commits: ReadonlyArray<Commit>): Promise<Array<string>> {
  const branch = machine.git(cwd, "symbolic-ref", "HEAD");
  const tip = machine.git(cwd, "rev-parse", "--quiet", "--verify", "HEAD");
  const committer = machine.git(cwd, "var", "GIT_COMMITTER_IDENT");
  function* script(): Generator<string> {
    if (tip !== "") yield `reset ${branch}\nfrom ${tip}\n`;
    for (const { message, files } of commits) {
      yield `commit ${branch}\ncommitter ${committer}\n${data(message)}`;
      for (const [path, text] of files) yield `M 100644 inline ${path}\n${data(text)}`;
    }
  }
  const git = machine.command({ argv: ["git", "fast-import", "--quiet"], cwd }, "piped").spawn();
  const [{ success, stderr }] = await Promise.all([
    git.output(),
    // If Git stops reading, its exit says why.
    ReadableStream.from(script()).pipeThrough(new TextEncoderStream()).pipeTo(git.stdin).catch(() => {}),
  ]);
  if (!success) throw new BenchError(`git fast-import failed: ${new TextDecoder().decode(stderr)}`);
  machine.git(cwd, "reset", "--quiet", "--hard");
  return machine.git(cwd, "rev-list", "--reverse", `--max-count=${commits.length}`, "HEAD").split("\n");
}
