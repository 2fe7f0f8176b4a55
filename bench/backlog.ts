// Backlog.md, another tool that keeps tasks as Markdown files, timed beside harness.
import { existsSync } from "node:fs";
import { commitAll } from "./history.ts";
import { type Argv, BenchError, type Machine } from "./machine.ts";
import { Prose } from "./prose.ts";

const HOME = `${import.meta.dirname}/backlog`;
const LAUNCHER = `${HOME}/node_modules/backlog.md/cli.js`;

/** Its command, as npm installs it. The first call does that. */
export function installBacklog(): Argv {
  if (!existsSync(LAUNCHER)) {
    const npm = Deno.build.os === "windows" ? "npm.cmd" : "npm";
    const { success } = new Deno.Command(npm, {
      args: ["install", "--no-package-lock", "--ignore-scripts"],
      cwd: HOME,
      stderr: "inherit",
    })
      .outputSync();
    if (!success) throw new BenchError("npm could not install backlog.md. To go without it, add --no-backlog.");
  }
  return ["node", LAUNCHER];
}

/** A project with its default settings and so many tasks, each a filled-in copy of one that it wrote. */
export async function generateBacklog(machine: Machine, backlog: Argv, tasks: number): Promise<string> {
  const cwd = machine.folder();
  const run = (...args: Argv) => machine.run({ argv: [...backlog, ...args], cwd });
  machine.git(cwd, "init", "--quiet");
  run("init", "bench", "--defaults", "--integration-mode", "none");
  run("task", "create", "MODEL", "-d", "PROSE", "--ac", "PROSE", "--plan", "PROSE", "--notes", "PROSE");
  const modelFile = `${cwd}/backlog/tasks/task-1 - MODEL.md`;
  const model = Deno.readTextFileSync(modelFile);
  Deno.removeSync(modelFile);

  const prose = new Prose("en-US", tasks);
  const files = new Map([["backlog/config.yml", Deno.readTextFileSync(`${cwd}/backlog/config.yml`)]]);
  for (let number = 1; number <= tasks; number++) {
    const title = prose.slug();
    const text = model.replace("TASK-1", `TASK-${number}`).replace("MODEL", title)
      .replace("To Do", prose.pick(["To Do", "In Progress", "Done"])).replaceAll("PROSE", () => prose.paragraph());
    files.set(`backlog/tasks/task-${number} - ${title}.md`, text);
  }
  await commitAll(machine, cwd, [{ message: "Add the tasks", files }]);
  return cwd;
}
