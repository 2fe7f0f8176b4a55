import assert from "node:assert/strict";
import { workInProgress } from "../support/proof.ts";
import type { Json } from "../support/repo.ts";
import { startWorkbench } from "./workbench.ts";

for (const gitOnPath of [true, false]) {
  Deno.test(`a task's diff holds its own work, after a rebase too (${gitOnPath ? "system" : "built-in"} Git)`, async () => {
    const before = "seq 20 > src/long.txt; git add -A; git commit -qm Long; git checkout -qb work";
    await using work = await workInProgress("standard", { gitOnPath }, before);
    const { repo } = work;
    repo.edit("src/long.txt", "20", "twenty");
    repo.write("image.bin", Uint8Array.of(1, 0, 2));
    await repo.commit();
    await repo.git("checkout", "-q", "main");
    repo.edit("src/long.txt", "1\n", "someone else's\n");
    await repo.commit();
    await repo.git("rebase", "-q", "main", "work");
    repo.remove("src/other.txt");
    await repo.ok("validate", "--why", "it runs", "--", "/bin/sh", "-c", ":");
    await repo.ok("task-review", "--message", "Raised");

    await using bench = await startWorkbench(repo);
    const files = async (): Promise<Array<Json>> => (await bench.get("task?id=limit")).judged.diff.files;
    const edits = ({ hunks }: Json) =>
      hunks.flatMap(({ lines }: Json) => lines.filter((line: string) => line[0] !== " "));
    assert.deepEqual(
      (await files()).map((file) => [file.path, file.change, file.omitted ?? edits(file), file.sinceReview]),
      [
        ["image.bin", "added", "binary", null],
        ["src/limit.txt", "modified", ["-1", "+2"], null],
        ["src/long.txt", "modified", ["-20", "+twenty"], null],
        ["src/other.txt", "deleted", ["-other"], null],
      ],
    );

    await repo.ok("review", "request-changes", "--reason", "Use digits");
    repo.edit("src/long.txt", "twenty", "21");
    assert.deepEqual((await files()).map(({ sinceReview }) => sinceReview), ["same", "same", "changed", "same"]);
  });
}
