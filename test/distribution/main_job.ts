import assert from "node:assert/strict";
import { sourcePath } from "../support/executable.ts";
import type { Repo } from "../support/repo.ts";

/** Runs main_job.sh in an empty repository folder, then has real Git look at what it left. */
export async function expectMainJob(repo: Repo, executable: string, env: Record<string, string>): Promise<void> {
  const job = sourcePath("test/distribution/main_job.sh");
  const { stdout, stderr } = await repo.exec(["/bin/sh", job, executable], { env });
  assert.match(stdout, /The main job passed\.\n$/, stdout + stderr);
  assert.equal(await repo.git("status", "--porcelain"), "");
  assert.match(await repo.git("log", "--format=%an: %s"), /^Test Person: .* to done$/m);
  await repo.git("fsck", "--strict");
}
