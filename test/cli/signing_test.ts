import assert from "node:assert/strict";
import { readOutline } from "../../src/domain/markdown/outline.ts";
import { claimInAudit, sealDigest } from "../../src/domain/tasks/confirmation.ts";
import { readAudit } from "../../src/domain/tasks/audit.ts";
import { dated, folderOf } from "../support/fixtures.ts";
import { type Json, type Repo, testRepo } from "../support/repo.ts";
import { confirmSigned, listReviewers, makeKey, REVIEWERS } from "../support/signing.ts";
import { changingNothing, codesOf, confirmTask, refusal, submitTask, tasksOf } from "../support/steps.ts";
import { eventually, startWorkbench } from "../web/workbench.ts";

const ID = dated("sums");
const FOLDER = folderOf("sums");
const EVENTS = `${FOLDER}/events.jsonl`;
const CONFIRM = ["review-confirm", "sums"];

const eventsIn = (repo: Repo, file = EVENTS): Array<Json> =>
  repo.read(file).trim().split("\n").map((line) => JSON.parse(line));
const linesOf = (events: ReadonlyArray<Json>): string => events.map((event) => `${JSON.stringify(event)}\n`).join("");

/** The seal with other content, and with the digest that goes with that. */
function resealed(repo: Repo, changes: Json): Json {
  const seal = { ...eventsIn(repo).findLast(({ type }) => type === "seal"), ...changes };
  const claim = claimInAudit(readAudit(readOutline(repo.read(`${FOLDER}/INDEX.md`))));
  return { ...seal, digest: sealDigest(ID, claim?.values ?? {}, seal) };
}

async function assertFailsCheck(repo: Repo, why: RegExp): Promise<void> {
  const { failures } = await repo.json("check");
  assert.equal(failures.length, 1, JSON.stringify(failures));
  assert.match(JSON.stringify(failures[0]), why);
}

async function assertRejected(repo: Repo, why: RegExp, name = "sums"): Promise<void> {
  const { blockers } = await refusal(repo, "gate-refused", "task-complete", name);
  assert.deepEqual(codesOf(blockers), ["confirmation-unsigned"]);
  assert.match(blockers[0].message, why);
  await assertFailsCheck(repo, why);
}

Deno.test("signed confirmations", async (t) => {
  await using submitted = await testRepo();
  const [key, stranger] = [await makeKey(submitted), await makeKey(submitted, "another")];
  const guarded = await makeKey(submitted, "with-passphrase", "open sesame");
  await listReviewers(submitted, key, guarded);
  await submitTask(submitted, "sums");
  await using signed = await submitted.copy();

  await t.step("a listed key in ~/.ssh is found, and its signature outlives a squash and an archive", async () => {
    await signed.exec(["cp", "-Rp", `${submitted.home}/.ssh`, signed.home]);
    await confirmTask(signed, "sums");
    await using repo = await signed.copy();
    await repo.sh("harness task-complete sums; git checkout -q --orphan squashed; git commit -qm All; harness check");
    assert.deepEqual((await tasksOf(repo)).sums.taskQueues, ["finalized"]);
    await repo.sh(
      "harness task-archive sums --reason Over --archived-by 'Test Person <person@example.com>'; harness check",
    );
  });

  await t.step("a passphrase is asked on the terminal, with no lock held", async () => {
    await using repo = await submitted.copy();
    await repo.sh(`git config gpg.format ssh; git config user.signingkey ${guarded.file}`);
    const wrong = await changingNothing(repo, () => repo.atTerminal(CONFIRM, [ID, "close sesame"]));
    assert.match(wrong.stdout, /Cannot sign with .*incorrect passphrase/);
    const { code, stdout } = await repo.atTerminal(CONFIRM, [ID, async () => {
      await repo.ok("new-task", dated("meanwhile"));
      return "open sesame";
    }]);
    assert.equal(code, 0, stdout);
    assert.doesNotMatch(stdout, /sesame/);
    await repo.ok("task-complete", "sums");
    assert.deepEqual([...Deno.readDirSync(`${repo.base}/tmp`)], []);
  });

  await t.step("the workbench signs, here with a key that only the agent holds", async () => {
    await using repo = await submitted.copy();
    const env = { SSH_AUTH_SOCK: `${repo.base}/agent` };
    await using agent = repo.spawn(["ssh-agent", "-D", "-a", env.SSH_AUTH_SOCK]);
    await eventually("the agent listens", () => repo.exists(env.SSH_AUTH_SOCK));
    await using bench = await startWorkbench(repo, { env });
    const { seen } = (await bench.get("task?id=sums")).judged;
    const confirm = () => bench.act("tasks/review-complete", { taskId: "sums", confirmText: ID, seen });
    assert.equal((await changingNothing(repo, confirm)).code, "key-not-found");
    await repo.sh(`ssh-add ${stranger.file} ${key.file}`, { env });
    assert.deepEqual(await confirm(), { ok: true });
    await repo.ok("task-complete", "sums");
    agent.kill();
    await Promise.all([agent.stdin.close(), agent.output()]);
  });

  await t.step("nothing is written without a listed key", async () => {
    const bare = submitted.path("../bare");
    Deno.copyFileSync(stranger.file, bare);
    for (
      const [file, expected] of [[stranger.file, /does not accept/], [bare, /does not accept/], [
        "none",
        /no key at/,
      ]] as const
    ) {
      const result = await changingNothing(submitted, () => submitted.atTerminal([...CONFIRM, "--key", file], ID));
      assert.equal(result.code, 1);
      assert.match(result.stdout, expected);
    }
  });

  await t.step(
    "an unsigned seal does not count, nor another task's signature, and confirming again mends it",
    async () => {
      await using repo = await signed.copy();
      const { signature } = resealed(repo, {});
      await submitTask(repo, "other");
      await confirmSigned(repo, dated("other"), key);
      const file = `${folderOf("other")}/events.jsonl`;
      repo.edit(file, /,"signature":"[^"]*"/, "");
      assert.deepEqual((await tasksOf(repo)).other.taskQueues, ["review"]);
      await assertRejected(repo, /is not signed/, "other");
      repo.write(
        file,
        linesOf(eventsIn(repo, file).map((event) => event.type === "seal" ? { ...event, signature } : event)),
      );
      await assertRejected(repo, /another task or other content/, "other");
      await confirmSigned(repo, dated("other"), key);
      await repo.ok("task-complete", "other");
    },
  );

  await t.step("nor a signature on other content, in the task's records or in those that wait", async () => {
    await using repo = await signed.copy();
    await repo.ok("check");
    const seal = linesOf([resealed(repo, { id: "later", paths: { "gone.md": "deleted" } })]);
    repo.write(`.harness-local/pending/TASKS%2F${ID}/events.jsonl`, seal);
    await assertRejected(repo, /another task or other content/);
    repo.remove(".harness-local/pending");
    repo.write(EVENTS, linesOf([...eventsIn(repo).filter(({ type }) => type !== "seal"), JSON.parse(seal)]));
    await assertRejected(repo, /another task or other content/);
  });

  await t.step("nor a key that has left the list, or that is listed for another use or time", async () => {
    await using repo = await signed.copy();
    await repo.ok("check");
    for (const list of [stranger.line, `a namespaces="git" ${key.line}`, `a valid-before="20200101" ${key.line}`]) {
      repo.write(REVIEWERS, list);
      await assertFailsCheck(repo, /a key that .harness.reviewers does not accept/);
    }
  });

  await t.step("a closed task is excused by its line in the list alone, and only as it was", async () => {
    await using repo = await signed.copy();
    await repo.ok("task-complete", "sums");
    const index = repo.read(`${FOLDER}/INDEX.md`);
    repo.edit(`${FOLDER}/INDEX.md`, "| confirmed |", "| not-confirmed |");
    await assertFailsCheck(repo, /is closed, and no reviewer/);
    repo.write(`${FOLDER}/INDEX.md`, index);
    const events = repo.read(EVENTS);
    const widen = () => repo.edit(EVENTS, '"paths":{},"evidence"', '"paths":{"a.c":"1"},"evidence"');
    widen();
    await assertFailsCheck(repo, /closed with other content/);
    repo.write(EVENTS, events);

    repo.write(REVIEWERS, stranger.line.trim());
    await assertFailsCheck(repo, /closed-earlier/);
    await repo.sh(`harness closed-earlier >> ${REVIEWERS}; harness check`);
    assert.equal((await tasksOf(repo)).sums.lifecycleState, "closed");
    widen();
    await assertFailsCheck(repo, /confirmation-unsigned/);
    await confirmSigned(repo, ID, stranger);
    await repo.ok("check");
  });

  await t.step("a warm check runs no ssh-keygen, and a gate always does", async () => {
    await using repo = await signed.copy();
    await repo.ok("check");
    repo.writeProgram("../bin/ssh-keygen", "#!/bin/sh\necho 'unknown option -- Y' >&2; exit 1\n");
    await repo.ok("check");
    assert.match((await refusal(repo, "ssh-keygen-failed", "task-complete", "sums")).message, /unknown option/);
  });

  await t.step("a missing ssh-keygen, or a list that cannot be read, is a refusal", async () => {
    await using repo = await signed.copy({ gitOnPath: false });
    await refusal(repo, "ssh-keygen-missing", "task-complete", "sums");
    repo.write(REVIEWERS, `${key.line}someone\n`);
    for (const command of [["check"], ["task-complete", "sums"]]) {
      assert.match((await refusal(repo, "unreadable-reviewers", ...command)).message, /reviewers:2:/);
    }
  });

  await t.step("an authorization counts only as it was signed", async () => {
    await using repo = await submitted.copy();
    const allows = async (action: string) => (await repo.run("authorize", "--check", action)).code === 0;
    assert.equal((await repo.atTerminal(["authorize", "push", "--key", key.file], "y")).code, 0);
    assert(await allows("push"));
    assert.equal((await repo.atTerminal(["authorize", "revoke-push"], "y")).code, 0);
    const file = `.harness-local/pending/TASKS%2F${ID}/events.jsonl`;
    const [grant, revocation] = eventsIn(repo, file);
    repo.write(
      file,
      linesOf([
        grant,
        revocation,
        { ...grant, id: "again", at: "2999-01-01T00:00:00.000Z" },
        { ...grant, id: "other", action: "deploy" },
        { ...grant, id: "typed", action: "merge", signature: undefined },
      ]),
    );
    assert(!await allows("push"));
    assert.deepEqual((await repo.json("gate")).authorizations, []);
  });
});
