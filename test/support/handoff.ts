import { type Repo, testRepo } from "./repo.ts";

export const REVIEW = ["review", "add", "--backend", "codex", "--reviewer", "second", "--summary", "Looks right"];

/** A repository whose active task has changed one file, run a test and been reviewed, and so is ready. */
export async function readyRepo(init: ReadonlyArray<string> | false = [], ...start: Array<string>): Promise<Repo> {
  const repo = await testRepo({ init, files: { "src/a.ts": "1\n", "README.md": "# Ours\n", "package.json": "{}\n" } });
  await repo.ok("start", "retry", "--plan", "Retry once", ...start);
  repo.write("src/a.ts", "2\n");
  await repo.ok("validate", "--why", "it retries", "--", "cat", "src/a.ts");
  await repo.ok(...REVIEW);
  return repo;
}

export const blockersOf = async (repo: Repo): Promise<Array<string>> =>
  (await repo.json("ready")).blockers.map(({ code }: { code: string }) => code);
