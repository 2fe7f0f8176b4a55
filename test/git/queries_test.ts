import assert from "node:assert/strict";
import { contract, failureOf, run, type Sandbox } from "./sandbox.ts";

const statusOf = async (box: Sandbox) =>
  (await run(box.git.status)).map(({ index, worktree, path }) => `${index}${worktree} ${path}`);

contract("outside a repository the queries answer with nothing, until init", async (box) => {
  const { git } = box;
  assert.equal(await run(git.inRepository), false);
  assert.equal(await run(git.committability), "not-git");
  assert.deepEqual([await run(git.status), await run(git.tracked(["."]))], [[], []]);
  assert.equal((await run(git.locate(["abcdef0"]))).size, 0);
  assert.deepEqual(await run(git.filesAt([{ sha: "abcdef0", path: "a" }])), [undefined]);
  assert.deepEqual(await run(git.identity), { name: "Ada", email: "ada@example.com" });

  await run(git.init);
  assert.equal(await run(git.inRepository), true);
  assert.equal((await box.commit()).ref, "refs/heads/main");
  assert.deepEqual(await box.outcome(), { committed: ["A task/a"], left: [] });
}, "mkdir task .git; echo a >task/a");

contract("status names every kind of change and writes nothing", async (box) => {
  await box.sh(`
    for f in gone unstaged link mode touched both; do echo $f >$f; done; git add .; git commit -qm more
    echo CODE >code.txt; rm gone link; ln -s code.txt link; chmod +x mode; touch -d 2001-01-01 touched
    git rm -q --cached unstaged; echo 1 >both; echo 1 >added; git add both added; echo 2 >both
    mkdir -p 'new dir/深' empty; echo >'new dir/深/é.md'; git init -q nested`);
  const index = Deno.readFileSync(`${box.root}/.git/index`);
  assert.deepEqual(await statusOf(box), [
    "A  added",
    "MM both",
    " M code.txt",
    " D gone",
    " T link",
    " M mode",
    "?? nested",
    "?? new dir/深/é.md",
    "D  unstaged",
    "?? unstaged",
  ]);
  assert.deepEqual(Deno.readFileSync(`${box.root}/.git/index`), index);
});

contract("status obeys every ignore file, the closest first", async (box) => {
  await box.sh(`
    mkdir -p ~/.config/git; printf '*.global\\nback/\\n' >~/.config/git/ignore; echo '*.info' >.git/info/exclude
    printf '*.log\\n!back/\\nout/\\ncode.txt\\n' >.gitignore; echo '!keep.log' >task/.gitignore
    git add .; git commit -qm ignore; mkdir back out; echo x >>code.txt
    touch a.global a.info a.log a.LOG task/keep.log task/b.log back/a back/b.global out/a`);
  assert.deepEqual(await statusOf(box), ["?? a.LOG", "?? back/a", " M code.txt", "?? task/keep.log"]);
});

contract("a project in a subfolder sees its own paths", async (box) => {
  const sha = await box.sh("echo x >>code.txt; echo x >>task/plan.md; git commit -qam both; git rev-parse HEAD");
  await box.sh("echo y >>code.txt; echo y >>task/plan.md");
  box.root += "/task";
  assert.deepEqual(await statusOf(box), [" M plan.md"]);
  assert.deepEqual(await run(box.git.tracked(["."])), ["plan.md"]);
  assert.deepEqual((await run(box.git.summarize([sha]))).get(sha)?.paths, ["../code.txt", "plan.md"]);
  assert.deepEqual(await run(box.git.filesAt([{ sha, path: "plan.md" }])), ["plan\nx\n"]);
  await box.commit({ paths: ["."] });
  assert.deepEqual(await box.outcome(), { committed: ["M task/plan.md"], left: [" M code.txt"] });
});

contract("tracked takes paths, not patterns", async (box) => {
  assert.deepEqual(await run(box.git.tracked(["task", "code.txt"])), ["code.txt", "task/plan.md"]);
  assert.deepEqual(await run(box.git.tracked(["*.txt", "tas", ":/"])), []);
  assert.deepEqual(await run(box.git.tracked([])), []);
});

contract("history is read from loose and packed objects", async (box) => {
  const [first = "", side = "", stray = "", merge = "", blob = ""] = (await box.sh(`
    git checkout -qb side; echo >'a b'; echo nl >'new\nline'; git add .; git commit -qm 'two\nlines\n\nbody'
    git checkout -qb stray; git commit -q --allow-empty -m stray; git checkout -q main; git branch deadbeef
    git gc -q; git merge -q --no-ff side -m merged; git rev-parse main^ side stray main main:code.txt`)).split("\n");
  const short = side.slice(0, 8).toUpperCase();
  assert.deepEqual(
    await run(box.git.locate([first, short, stray, merge, blob, "deadbeef", "main", "", "f".repeat(40)])),
    new Map([
      [first, { sha: first, reachable: true }],
      [short, { sha: side, reachable: true }],
      [stray, { sha: stray, reachable: false }],
      [merge, { sha: merge, reachable: true }],
    ]),
  );
  assert.deepEqual(
    await run(box.git.summarize([first, stray, side, merge])),
    new Map([
      [first, { subject: "first", paths: ["code.txt", "ledger.md", "task/plan.md"] }],
      [stray, { subject: "stray", paths: [] }],
      [side, { subject: "two lines", paths: ["a b", "new\nline"] }],
      [merge, { subject: "merged", paths: ["a b", "new\nline"] }],
    ]),
  );
  const paths = ["task/plan.md", "task", "no such", "new\nline", "code.txt/x", "a b"];
  assert.deepEqual(
    await run(box.git.filesAt(paths.map((path) => ({ sha: side, path })))),
    ["plan\n", undefined, undefined, "nl\n", undefined, "\n"],
  );
});

contract("a shallow clone leaves out what it lacks", async (box) => {
  const shas = await box.sh(`
    git commit -q --allow-empty -m second; git clone -q --depth 1 "file://$PWD" ../clone; git rev-parse HEAD HEAD^`);
  box.root = `${box.base}/clone`;
  assert.deepEqual([...(await run(box.git.locate(shas.split("\n")))).keys()], shas.split("\n", 1));
  box.write("task/new", "");
  await box.commit();
});

contract("identity follows Git's order of sources and is never guessed", async (box) => {
  const identity = async () => Object.values(await run(box.git.identity) ?? {}).join(" ");
  box.write("../home/work", '[User]\n\tName = "Bo \\"B\\" ; Li" # a comment\n');
  box.write("../home/.gitconfig", '[includeIf "gitdir:repo/"]\npath = work\n[includeIf "gitdir:/no/"]\npath = x\n');
  box.write("../home/x", "[user]\nemail = wrong@example.com\n");
  assert.equal(await identity(), "");
  assert.equal((await failureOf(box.git.committability)).code, "git-no-identity");

  await box.sh("git config user.email bo@example.com");
  assert.equal(await identity(), 'Bo "B" ; Li bo@example.com');

  Object.assign(box.env, { GIT_AUTHOR_NAME: "Cy", GIT_COMMITTER_EMAIL: "ci@example.com" });
  box.env.GIT_AUTHOR_DATE = "2020-02-03T04:05:06+05:30";
  box.write("task/new", "");
  await box.commit();
  assert.equal(
    await box.sh("git log -1 --format='%an %ae %aI, %cn %ce'"),
    'Cy bo@example.com 2020-02-03T04:05:06+05:30, Bo "B" ; Li ci@example.com',
  );
});

contract("a damaged repository is an error, never clean", async (box) => {
  await box.sh("echo junk >.git/index");
  for (
    const query of [
      box.git.status,
      box.git.tracked(["."]),
      box.git.prepare({ message: "m", paths: ["task"], shared: [] }),
    ]
  ) {
    const { code, message } = await failureOf<unknown>(query);
    assert.equal(code, "git-failed");
    assert.match(message, /index/);
  }
});

contract("ignored goes by every ignore file, where it is after a move", async (box) => {
  await box.sh(`
    mkdir -p old/deep .git/info; printf '*.log\\nbuild/\\n' >.gitignore; echo mine >.git/info/exclude
    printf '!kept.log\\nsecret\\n' >old/.gitignore`);
  const paths = [
    "old/deep/secret",
    "old/kept.log",
    "new/secret",
    "new/kept.log",
    "new/build/a",
    "new/mine",
    ":odd*.log",
    "plain",
  ];
  const always = ["new/build/a", "new/mine", ":odd*.log"];
  assert.deepEqual([...await run(box.git.ignored(paths, []))], ["old/deep/secret", "new/kept.log", ...always]);
  const moves = [{ from: "old/.gitignore", to: "new/.gitignore" }];
  assert.deepEqual([...await run(box.git.ignored(paths, moves))], ["old/kept.log", "new/secret", ...always]);
});

contract("lastHolding finds a text that only a merged branch ever had", async (box) => {
  const held = await box.sh(`
    git checkout -qb side; echo mark >file; git add file; git commit -qm marked; git rev-parse HEAD
    git rm -q file; git commit -qm gone; git checkout -q -; git merge -q --no-ff -m merged side`);
  assert.equal(await run(box.git.lastHolding("file", "mark")), held.trim());
  assert.equal(await run(box.git.lastHolding("file", "other")), undefined);
});
