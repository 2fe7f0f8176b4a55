// Git's lock files, taken so that one left by `kill -9` is provably ours: it is a hard link to a claim file, which
// its living holder keeps locked through the operating system.
import { parentOf } from "../../../domain/project/paths.ts";
import { ifPresent, lstat } from "../../files.ts";
import { lockHeld } from "../locks.ts";

const claimsIn = (gitDir: string): string => `${gitDir}/harness-claims`;

/** Replaces `name` in the Git folder with what `produce` gives, if anything, while `<name>.lock` is held. */
export async function replaceLocked(
  gitDir: string,
  name: string,
  produce: () => Promise<Uint8Array | undefined>,
): Promise<void> {
  releaseAbandonedLocks(gitDir);
  const target = `${gitDir}/${name}`;
  const lock = `${target}.lock`;
  const claim = `${claimsIn(gitDir)}/${crypto.randomUUID()}`;
  for (const folder of [claimsIn(gitDir), parentOf(target)]) Deno.mkdirSync(folder, { recursive: true });
  using file = Deno.openSync(claim, { createNew: true, write: true });
  try {
    file.lockSync(true);
    take(claim, lock);
    const content = await produce();
    if (content === undefined) return;
    for (let written = 0; written < content.length;) written += file.writeSync(content.subarray(written));
    Deno.renameSync(lock, target);
  } finally {
    release(claim, file, [lock]);
  }
}

export function releaseAbandonedLocks(gitDir: string): void {
  for (const { name } of ifPresent(() => [...Deno.readDirSync(claimsIn(gitDir))]) ?? []) {
    const claim = `${claimsIn(gitDir)}/${name}`;
    using file = ifPresent(() => Deno.openSync(claim, { write: true }));
    if (file?.tryLockSync(true)) release(claim, file, [...locksIn(gitDir, false), ...locksIn(`${gitDir}/refs`, true)]);
  }
}

function take(claim: string, lock: string): void {
  try {
    Deno.linkSync(claim, lock);
  } catch (error) {
    // The claim is gone if another run took it for abandoned in the moment before we locked it.
    throw error instanceof Deno.errors.AlreadyExists || error instanceof Deno.errors.NotFound ? lockHeld(lock) : error;
  }
}

/** Removes a claim, and whichever of `locks` is the same file. */
function release(claim: string, file: Deno.FsFile, locks: ReadonlyArray<string>): void {
  const { ino, nlink } = file.statSync();
  const own = locks.find((lock) => ino !== null && nlink === 2 && lstat(lock)?.ino === ino);
  if (own !== undefined) Deno.removeSync(own);
  ifPresent(() => Deno.removeSync(claim));
}

const locksIn = (folder: string, deep: boolean): Array<string> =>
  [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) => {
    if (isDirectory) return deep ? locksIn(`${folder}/${name}`, deep) : [];
    return name.endsWith(".lock") ? [`${folder}/${name}`] : [];
  });
