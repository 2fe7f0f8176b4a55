// Throwaway SSH keys, and confirming with them.
import assert from "node:assert/strict";
import type { Repo } from "./repo.ts";

export const REVIEWERS = ".harness/reviewers";

export interface Key {
  readonly file: string;
  /** The content of its .pub file. */
  readonly line: string;
}

/** Makes a key in the repository's own ~/.ssh, where `review-confirm` finds it once it is listed. */
export async function makeKey(repo: Repo, name = "reviewer", passphrase = ""): Promise<Key> {
  const file = `${repo.home}/.ssh/${name}`;
  Deno.mkdirSync(`${repo.home}/.ssh`, { recursive: true });
  const made = await repo.exec([
    "ssh-keygen",
    "-q",
    "-t",
    "ed25519",
    "-a",
    "1",
    "-N",
    passphrase,
    "-C",
    name,
    "-f",
    file,
  ]);
  assert.equal(made.code, 0, made.stderr);
  return { file, line: repo.read(`${file}.pub`) };
}

/** Lists these keys and no other, and commits everything. */
export async function listReviewers(repo: Repo, ...keys: Array<Key>): Promise<void> {
  repo.write(REVIEWERS, keys.map(({ line }) => line).join(""));
  await repo.commit("List the reviewers");
}

export async function confirmSigned(repo: Repo, shortId: string, key: Key): Promise<void> {
  const { code, stdout } = await repo.atTerminal(["review-confirm", shortId, "--key", key.file], shortId);
  assert.equal(code, 0, stdout);
}
