// What macOS and Windows need, as far as it can be shown on any system.
import assert from "node:assert/strict";
import * as Effect from "effect/Effect";
import { systemError } from "effect/PlatformError";
import { isReservedName, withFolderAs } from "../../src/domain/project/paths.ts";
import { refusalOfRelease } from "../../src/domain/tombstones/places.ts";
import { outwaitingHolders } from "../../src/layers/platform.ts";
import { testRepo } from "../support/repo.ts";
import { refusal } from "../support/steps.ts";

Deno.test("a folder on a drive is found in a text with either slash and in any case", () => {
  for (const typed of ["C:\\Users\\Zoe\\app", "c:/users/zoe/app", "C:\\\\Users\\\\Zoe\\\\app"]) {
    assert.equal(withFolderAs(`see ${typed}\\a.ts`, "C:/Users/Zoe/app", "."), "see .\\a.ts");
  }
  assert.equal(withFolderAs("C:\\Users\\Zoe\\apple", "C:/Users/Zoe/app", "."), "C:\\Users\\Zoe\\apple");
  assert.equal(withFolderAs("/home/Zoe/a", "/home/zoe", "~"), "/home/Zoe/a");
});

Deno.test("no folder gets a name that Windows cannot have, or that differs from another only in case", async () => {
  const names = ["aux", "NUL.txt", "com1", "2.0.", "auxiliary", "con-2", "2.0"];
  assert.deepEqual(names.filter(isReservedName), ["aux", "NUL.txt", "com1", "2.0."]);
  assert.deepEqual(names.filter(refusalOfRelease), names.filter(isReservedName));
  await using repo = await testRepo({ files: { "Docs/guide.md": "" }, init: false });
  assert.match((await refusal(repo, "folder-case-differs", "init")).hint, /--layout v2/);
  await repo.ok("init", "--layout", "v2");
  await refusal(
    repo,
    "module-invalid",
    "module",
    "register",
    "aux",
    "--title",
    "A",
    "--prefix",
    "A",
    "--scope",
    "a/**",
  );
});

Deno.test("a rename is tried again while the file is held, and not for ever", async () => {
  const attempts = async (failures: number, _tag: "Unknown" | "NotFound") => {
    let count = 0;
    const error = systemError({ _tag, module: "FileSystem", method: "rename" });
    const rename = Effect.suspend(() => ++count > failures ? Effect.void : Effect.fail(error));
    return [await Effect.runPromise(Effect.isSuccess(outwaitingHolders(rename, 3))), count];
  };
  assert.deepEqual(await attempts(2, "Unknown"), [true, 3]);
  assert.deepEqual(await attempts(9, "Unknown"), [false, 3]);
  assert.deepEqual(await attempts(9, "NotFound"), [false, 1]);
});

Deno.test("a project, a home and a temporary folder behind links, as /tmp and /var are on macOS", async () => {
  await using repo = await testRepo({ files: { "a.txt": "" } });
  await repo.sh("ln -s . ../link");
  const link = `${repo.base}/link`;
  const env = { HOME: `${link}/home`, TMPDIR: `${link}/tmp`, PWD: `${link}/repo` };
  const script = `
    harness start links --plan "See $PWD/a.txt and $HOME/b.txt"
    echo 1 >a.txt
    harness validate --why "It is there" -- cat "$PWD/a.txt"
    harness task-complete --target "$PWD"`;
  await repo.sh(script, { cwd: env.PWD, env });
  assert.equal(await repo.sh(`git grep -hF -e ${link} || true`), "");
  assert.match(await repo.sh("git grep -h See"), /See \.\/a\.txt and \\?~\/b\.txt/);
});
