import { dated } from "../support/fixtures.ts";
import type { Json, Repo } from "../support/repo.ts";

/** Makes simple tasks in one commit, each with the tasks that it depends on. */
export async function planTasks(repo: Repo, tasks: Readonly<Record<string, ReadonlyArray<string>>>): Promise<void> {
  const list = Object.entries(tasks).map(([name, others]) => ({ id: dated(name), dependsOn: others }));
  Deno.writeTextFileSync(`${repo.base}/list.json`, JSON.stringify(list));
  await repo.ok("new-task-batch", "--task-list", `${repo.base}/list.json`, "--budget", "simple");
}

export const readyIn = async (repo: Repo, target = "."): Promise<string> =>
  (await repo.json("task-list", "--ready", target)).tasks.map(({ title }: Json) => title).join(" ");

export async function finish(repo: Repo, name: string, target = "."): Promise<void> {
  await repo.ok("task-start", name, target);
  await repo.ok("task-complete", name, target);
}
