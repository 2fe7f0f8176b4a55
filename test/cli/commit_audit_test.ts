// Other tools record a confirmation in INDEX.md or in review.md, with no seal. Only its commit can bear it out.
import assert from "node:assert/strict";
import { shellWord } from "../../src/domain/shell.ts";
import { confirmationFields, fieldTable, folderOf, handTask, idOf, indexFile } from "../support/fixtures.ts";
import { type Repo, testRepo } from "../support/repo.ts";
import { listReviewers, makeKey } from "../support/signing.ts";
import { codesOf, refusal, tasksOf } from "../support/steps.ts";

type Form = "index" | "review";

interface Departure {
  readonly subject?: string;
  readonly alsoCommitted?: string;
  /** Rows that differ in the end from what the commit recorded. */
  readonly later?: Readonly<Record<string, string>>;
  readonly sha?: (real: string) => string | Promise<string>;
}

const submitted = (name: string) => handTask(name, { state: "review" });

function writeClaim(repo: Repo, form: Form, name: string, sha: string, later = {}): void {
  const fields = { ...confirmationFields(name), "Audit Status": "committed", ...later };
  const folder = folderOf(name);
  if (form === "index") {
    const confirmed = { ...fields, "Human Review Status": "confirmed", "Review Commit SHA": sha };
    return repo.write(`${folder}/INDEX.md`, indexFile(confirmed));
  }
  const section = fieldTable({ ...fields, "Task Key": idOf(name), "Commit SHA": sha });
  const review = submitted(name)[`${folder}/review.md`];
  repo.write(`${folder}/review.md`, `${review}\n## Human Review Confirmation\n\n${section}`);
  repo.edit(`${folder}/progress.md`, /$/, "\nConfirmed.\n");
}

async function confirmByHand(repo: Repo, form: Form, name: string, departure: Departure = {}): Promise<void> {
  const { subject = `chore: confirm review ${idOf(name)}`, alsoCommitted, later, sha = String } = departure;
  repo.writeAll(submitted(name));
  await repo.commit();
  writeClaim(repo, form, name, "pending");
  if (alsoCommitted) repo.write(alsoCommitted, name);
  const real = await repo.sh(`git add -A; git commit -qm ${shellWord(subject)}; git rev-parse HEAD`);
  writeClaim(repo, form, name, await sha(real), later);
}

const BATCH = "chore: confirm selected reviews";

for (const form of ["index", "review"] as const) {
  Deno.test(`a confirmation in the ${form} form counts only if its commit agrees`, async () => {
    await using repo = await testRepo();
    const cases: ReadonlyArray<readonly [name: string, departure: Departure, issue?: string]> = [
      ["sound", {}],
      ["short", { sha: (real) => real.slice(0, 9).toUpperCase() }],
      ["batch", { subject: BATCH }, form === "index" ? undefined : "subject-mismatch"],
      ["subject", { subject: `chore: confirm review ${idOf("sound")}` }, "subject-mismatch"],
      ["paths", { alsoCommitted: "notes.md" }, "allowlist-mismatch"],
      ["renamed", { later: { Reviewer: "The Auditor" } }, "content-mismatch"],
      ["invented", { sha: () => "0123456789abcdef" }, "commit-missing"],
      ["stray", { sha: () => repo.git("commit-tree", "-m", "Elsewhere", "HEAD^{tree}") }, "commit-not-reachable"],
    ];
    for (const [name, departure] of cases) await confirmByHand(repo, form, name, departure);
    await repo.commit();

    await using withoutGit = await repo.copy({ gitOnPath: false });
    for (const tasks of [await tasksOf(repo), await tasksOf(withoutGit)]) {
      for (const [name, , issue] of cases) {
        const { confirmed, gitAudit } = tasks[name].reviewConfirmation;
        assert.deepEqual([confirmed, gitAudit.issues], issue ? [false, [`git-audit-${issue}`]] : [true, []], name);
      }
    }
    const { blockers } = await refusal(repo, "gate-refused", "task-complete", "paths");
    assert.deepEqual(codesOf(blockers), ["confirmation-invalid"]);
    assert.equal((await repo.json("task-complete", "sound")).task.lifecycleState, "closed");

    repo.edit(`${folderOf("short")}/task_plan.md`, "Round once.", "Never round.");
    assert.deepEqual((await tasksOf(repo)).short.reviewConfirmation.changedSince, ["task_plan.md"]);
    repo.remove(".git");
    assert.deepEqual((await tasksOf(repo)).sound.reviewConfirmation.gitAudit.issues, ["git-audit-repository-missing"]);
  });
}

Deno.test("a remembered verdict ends when the commit leaves the branch", async () => {
  await using repo = await testRepo();
  await confirmByHand(repo, "index", "sound");
  await repo.commit();
  const invalid = async () => codesOf((await repo.json("check")).warnings).includes("confirmation-invalid");
  // Nothing is remembered of a file that changed within the current second.
  await new Promise((resolve) => setTimeout(resolve, 1100));
  assert.deepEqual([await invalid(), await invalid()], [false, false]);
  assert.match(repo.read(".harness-local/summaries.cache"), /"summary"/);
  await repo.sh("git reset -q --soft $(git commit-tree -m Squashed HEAD^{tree})");
  assert.deepEqual([await invalid(), await invalid()], [true, true]);
});

Deno.test("the audit starts no more processes for six confirmations than for two", async () => {
  await using repo = await testRepo();
  const processes = async (...names: Array<string>): Promise<number> => {
    for (const name of names) await confirmByHand(repo, "index", name);
    repo.write("../calls", "");
    const git = await repo.sh("command -v git");
    repo.writeProgram(
      "../bin/git",
      `#!/bin/sh\necho >>${shellWord(repo.path("../calls"))}\nexec ${shellWord(git)} "$@"\n`,
    );
    const { tasks } = await repo.json("task-list", "--no-cache", "--review", "confirmed");
    assert(names.every((name) => tasks.some(({ id }: { id: string }) => id === idOf(name))));
    repo.remove("../bin/git");
    return repo.read("../calls").length;
  };
  const forTwo = await processes("a", "b");
  assert(forTwo > 0);
  assert.equal(await processes("c", "d", "e", "f"), forTwo);
});

Deno.test("where the project lists its reviewers, no commit bears a confirmation out", async () => {
  await using repo = await testRepo();
  await confirmByHand(repo, "index", "open");
  await confirmByHand(repo, "review", "closed");
  await repo.ok("task-complete", "closed");
  await listReviewers(repo, await makeKey(repo));
  const unsigned = async () => codesOf((await repo.json("check")).failures);
  assert.deepEqual(await unsigned(), ["confirmation-unsigned", "confirmation-unsigned"]);
  await repo.sh("harness closed-earlier >> .harness/reviewers");
  assert.deepEqual(await unsigned(), ["confirmation-unsigned"]);
  assert.equal((await tasksOf(repo)).closed.lifecycleState, "closed");
  assert.deepEqual(codesOf((await refusal(repo, "gate-refused", "task-complete", "open")).blockers), [
    "confirmation-unsigned",
  ]);
});
