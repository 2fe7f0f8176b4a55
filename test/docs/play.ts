// Plays a page as its reader would: from the top, at a terminal, in one small project. CONTRIBUTING.md has the rules.
import { shellWord } from "../../src/domain/shell.ts";
import { type Repo, type Result, testRepo } from "../support/repo.ts";
import { playTranscript } from "../support/transcript.ts";
import { type Page, placeOf } from "./pages.ts";

const PROJECT = {
  "package.json": '{ "name": "shop", "scripts": { "test": "node --check src/login.js" } }\n',
  ".npmrc": "loglevel=silent\nupdate-notifier=false\nprogress=false\n",
  "src/login.js": "// TODO: retry\n// FIXME: leak\n",
};

/** Dates, times of day, durations, and ids and hashes of seven or more hex digits. */
const VARYING = /\d{4}-\d\d-\d\d(?:[T ][\d:.]+Z?)?|\b[\d.]+ m?s\b|\b[\da-f]{7,}\b/g;

/** Lets what varies vary, and takes a command that shows an error to end with 1. */
const asTranscript = (block: string): string =>
  block.split(/^(?=\$ )/m).map((step) => {
    const [command, ...output] = step.trimEnd().split("\n");
    const refused = output.some((line) => line.startsWith("error: ")) && !step.includes("\n[exit ");
    return [command, ...output.map((line) => line.replace(VARYING, "[..]")), ...refused ? ["[exit 1]"] : []].join("\n");
  }).join("\n");

/** Runs lines on a terminal. Each starts in the folder where the last one ended, and a question gets the task's id. */
function terminalIn(repo: Repo): (line: string) => Promise<Result> {
  const folder = `${repo.base}/folder`;
  repo.write(folder, repo.root);
  return (line) => {
    const cwd = repo.read(folder).trim();
    const script = `trap ${shellWord(`pwd > ${shellWord(folder)}`)} EXIT; ${line}`;
    const taskId = async () => JSON.parse((await repo.runWith({ cwd }, "next", "--json")).stdout).task.id;
    return repo.execAtTerminal(["/bin/sh", "-c", script], taskId, { cwd, env: { GIT_PAGER: "cat" } });
  };
}

export async function playPage(page: Page, play = playTranscript): Promise<void> {
  await using repo = await testRepo({ init: false, files: PROJECT });
  const terminal = terminalIn(repo);
  for (const node of page.nodes) {
    try {
      const setUp = node.type === "html" ? /^<!-- test:(.*)-->$/s.exec(node.value)?.[1] : undefined;
      if (setUp !== undefined) await repo.sh(setUp);
      if (node.type !== "code") continue;
      const file = /^file=(\S+)$/.exec(node.meta ?? "")?.[1];
      if (file !== undefined) repo.write(file.includes("*") ? await repo.sh(`ls ${file}`) : file, `${node.value}\n`);
      if (node.lang === "console") await play(asTranscript(node.value), terminal);
    } catch (cause) {
      throw new Error(`${placeOf(page, node)} does not go as it says`, { cause });
    }
  }
}
