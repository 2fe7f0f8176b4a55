import assert from "node:assert/strict";
import { type Repo, testRepo } from "../support/repo.ts";

const CONFIG = "../home/.config/harness/harness.toml";

const profile = (command: string, rest = "", table = "checks") =>
  `[[${table}]]\nname = "unit"\npurpose = "Units pass"\ncommand_template = "${command}"\n${rest}\n`;

const binding = (path: string, name: string) => `[[targets]]\npath = "${path}"\nprofile = "${name}"\n`;

const bare = () => testRepo({ init: false, files: { "api/a.ts": "", "api-docs/a.md": "" } });

async function resolved(repo: Repo, ...args: Array<string>): Promise<string> {
  const { profile, by } = await repo.json("profile", "resolve", ...args);
  return `${profile} by ${by}`;
}

Deno.test("with no harness, profiles can be read and nothing is written", async () => {
  await using repo = await bare();
  await repo.transcript(`
    $ harness profile list
    * generic  Any repository (built-in)
      go       Go (built-in)
    ...
    $ harness checks --profile go
    Profile: go (as asked)
    check tests: Every package's tests pass
      command: go test ./...
    ...
    $ harness profile show pyton
    ! error: There is no profile "pyton"
    ! hint: Did you mean python?
    [exit 1]
    $ harness profile create api --preset rust
    name = "api"
    ...
    ! hint: There is no harness project here, so nothing was written. --output FILE saves it.
    $ git status --short --ignored
  `);
});

Deno.test("each source of a profile beats those before it", async () => {
  await using repo = await bare();
  const command = async (...args: Array<string>) =>
    (await repo.json("profile", "show", "go", ...args)).checks[0].command_template;
  const inline = (command: string) => profile(command, "", "profiles.go.checks");
  const sources: Array<[file: string, text: string, command: string]> = [
    ["../home/.config/harness-toolkit/harness.toml", inline("toolkit"), "toolkit"],
    [CONFIG, inline("user"), "user"],
    [CONFIG, `profiles_dirs = ["~/shelf"]\n${inline("user")}`, "shelf"],
    [".harness/harness.toml", inline("settings"), "settings"],
    [".harness/profiles/any.toml", `name = "go"\n${profile("project")}`, "project"],
  ];
  repo.write("../home/shelf/go.toml", profile("shelf"));
  for (const [file, text, expected] of sources) {
    repo.write(file, text);
    assert.equal(await command(), expected);
  }
  assert.equal(await command("--profiles-dir", "../home/shelf"), "shelf");
});

Deno.test("a binding holds by its longest path, in linked work trees too, and never in a clone", async () => {
  await using repo = await bare();
  repo.write(
    "../dotfiles/h.toml",
    `default_profile = "rust"\n${binding("~/../repo/api", "node")}${binding(repo.root, "go")}`,
  );
  await repo.sh(`mkdir -p ~/.config/harness; ln -s ${repo.base}/dotfiles/h.toml ${CONFIG}`);
  await repo.sh("git worktree add -q ../linked; git worktree add -q trees/inner; git clone -q . ../clone");
  const table = {
    ".": "go by target",
    "api": "node by target",
    "api-docs": "go by target",
    "../linked": "go by worktree",
    "../linked/api": "node by worktree",
    "trees/inner/api": "node by worktree",
    "../clone/api": "rust by user-default",
  };
  for (const [target, expected] of Object.entries(table)) {
    assert.equal(await resolved(repo, "--target", target), expected);
  }
  repo.write(".harness/harness.toml", 'profile = "python"\n');
  assert.equal(await resolved(repo, "api"), "python by project");
});

Deno.test("a source that cannot be read is an error, and no laxer profile stands in", async () => {
  await using repo = await bare();
  repo.write(CONFIG, 'version = 1\nprofiles_dir = "gone"\n');
  await repo.transcript(`
    $ harness checks
    ! error: [..]/harness.toml:2: There is no folder [..]/harness/gone
    ! hint: Create it, or correct the path.
    [exit 1]
    $ HARNESS_KIT_CONFIG=nowhere.toml harness checks
    ! error: [..]/nowhere.toml: There is no such config file
    ! hint: Correct HARNESS_KIT_CONFIG, or unset it.
    [exit 1]
    $ rm ${CONFIG}; mkdir .harness; printf '# Ours\\nprofile = "nod"\\n' > .harness/harness.toml; harness checks
    ! error: .harness/harness.toml:2: There is no profile "nod"
    ! hint: Did you mean node?
    [exit 1]
    $ rm .harness/harness.toml; touch .harness/profiles; harness checks
    ! error: .harness/profiles: This is not a folder
    ! hint: [..]
    [exit 1]
  `);
});

Deno.test("a project's review instructions come from a file of the project, and from no other", async () => {
  await using repo = await bare();
  repo.writeAll({ "review.md": "Mind the locks.\n", "../private.md": "Not for a prompt." });
  await repo.sh("ln -s .. up");
  const show = (path: string) => {
    const review = `[[reviews]]\nname = "eyes"\npurpose = "Read"\ninstructions = { type = "file", path = "${path}" }`;
    repo.write(".harness/profiles/ours.toml", review);
    return repo.json("profile", "show", "ours");
  };
  assert.equal((await show("../../review.md")).reviews[0].instructions, "Mind the locks.\n");
  for (const path of ["gone.md", "../../../private.md", `${repo.base}/private.md`, "../../up/private.md"]) {
    assert.match((await show(path)).error.message, /^.harness\/profiles\/ours.toml:4: There is no file/);
  }
});

Deno.test("profile create writes a file to edit, and replaces one only by force", async () => {
  await using repo = await testRepo();
  await repo.transcript(`
    $ harness profile create api --dry-run >/dev/null; git status --short
    ! Dry run: .harness/profiles/api.toml was not written.
    $ harness profile create api --preset node
    Wrote .harness/profiles/api.toml
    next: edit it, then put profile = "api" in .harness/harness.toml
    $ echo broken > .harness/profiles/api.toml; harness profile create api
    ! error: .harness/profiles/api.toml exists already
    ! hint: Add --force to replace it.
    [exit 1]
    $ harness profile create api --preset go --force >/dev/null; harness profile show api | grep command:
      command: go test ./...
      command: go vet ./...
    $ git status --short
    ?? .harness/
    $ harness profile create mine --output ../shelf/m.toml >/dev/null; harness profile list --profiles-dir ../shelf | grep mine
      mine     mine (profiles-dir)
    $ harness profile create other --output ../shelf/m.toml
    ! error: [..]/shelf/m.toml exists already
    ! hint: Add --force to replace it.
    [exit 1]
    $ harness profile create ../up
    ! error: "../up" cannot be a name
    ! hint: [..]
    [exit 2]
  `);
});

Deno.test("checks --changed names what is called for and by which paths, and runs nothing", async () => {
  await using repo = await bare();
  const review = '[[reviews]]\nname = "prose"\npurpose = "It reads well"\napplies_when = ["*.md"]\n';
  repo.write(
    ".harness/profiles/generic.toml",
    profile("touch ran", `required_when = ["api/"]\napplies_when = ["*"]\n${review}`),
  );
  await repo.commit();
  await repo.transcript(`
    $ harness checks --changed
    Profile: generic (the default)
    0 changed paths, and no rule matches.
    $ rm api/a.ts; echo x > 'api/new file.ts'; echo x > api-docs/a.md; harness checks --changed
    Profile: generic (the default)
    required check unit: Units pass
      command: touch ran
      for: api/a.ts 'api/new file.ts'
    suggested review prose: It reads well
      for: api-docs/a.md
    hint: [..] harness validate --check NAME [..]
    hint: [..] harness review prompt NAME
    $ git status --short --ignored | grep -v api
    [exit 1]
    $ rm -rf .git; harness checks --changed
    ! error: Only a Git repository can tell what has changed
    ! hint: [..]
    [exit 1]
  `);
});

Deno.test("rules are tried from the repository, the project and a bound folder", async () => {
  await using repo = await bare();
  repo.write("api/web/index.ts", "");
  await repo.ok("init", "api");
  await repo.commit();
  const rules = (name: string, rules: string) => profile(name, `required_when = ${rules}`, `profiles.${name}.checks`);
  repo.write(
    CONFIG,
    binding(repo.root, "all") + binding(`${repo.root}/api/web`, "web") +
      rules("all", '["/a.ts", "/api-docs/"]') + rules("web", '["/index.ts"]').replace('"unit"', '"browser"'),
  );
  repo.writeAll({ "api/a.ts": "1", "api/index.ts": "1", "api/web/index.ts": "1", "api-docs/a.md": "1" });
  const { required } = await repo.json("checks", "--changed", "api");
  assert.deepEqual(
    required.map(({ name, paths }: { name: string; paths: Array<string> }) => [name, paths.toSorted()]),
    [
      ["unit", ["../api-docs/a.md", "a.ts"]],
      ["browser", ["web/index.ts"]],
    ],
  );
});

Deno.test("the gate demands what the root's and an inner folder's profiles require, and both can be met", async () => {
  await using repo = await bare();
  repo.write(
    CONFIG,
    binding(repo.root, "all") + binding(`${repo.root}/api`, "api") +
      profile("true", 'required_when = ["*.ts"]', "profiles.all.checks") +
      '[[profiles.api.reviews]]\nname = "eyes"\npurpose = "Read"\nrequired_when = ["*"]\n',
  );
  await repo.ok("start", "fix", "--plan", "Change it");
  repo.write("api/a.ts", "1");
  await repo.ok("validate", "--why", "It runs", "--", "true");
  const { stderr } = await repo.run("task-complete");
  assert.match(stderr, /profile-check-missing[^]*profile-review-missing/);
  await repo.ok("validate", "--check", "unit", "--why", "Units pass", "--", "true");
  assert.match(await repo.ok("review", "prompt", "eyes"), /--review eyes --backend <tool>/);
  await repo.ok("review", "add", "--review", "eyes", "--backend", "tool", "--reviewer", "other", "--summary", "Fine");
  await repo.ok("task-complete");
});
