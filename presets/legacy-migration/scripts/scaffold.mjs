// Gives each task to repair a worksheet. No script may write a task's own files; the worksheet names the command that does.
import fs from "node:fs";
import { again, context, folder, shown, survey } from "./queue.mjs";

/** Below what one run may publish. */
const MOST_AT_ONCE = 400;

const sheetOf = ({ id }) => `${folder}/worksheets/${id.replaceAll("/", "--")}.md`;
const due = (await survey()).queue.filter((task) => !fs.existsSync(sheetOf(task)));

fs.mkdirSync(`${folder}/worksheets`, { recursive: true });
for (const task of due.slice(0, MOST_AT_ONCE)) {
  const sources = fs.readdirSync(`${context.targetRoot}/${task.path}`).filter((name) => name.endsWith(".md")).sort();
  const lines = [
    `# ${shown(task.title)}`,
    "",
    `${shown(task.path)} is ${task.state}. Work from its commits, and from ${shown(sources.join(", "))}.`,
    "",
    ...task.commands.map((command) => `- [ ] Run \`${command}\``),
    ...task.gaps.map((gap) => `- [ ] Complete ${gap}`),
  ];
  fs.writeFileSync(sheetOf(task), `${lines.join("\n")}\n`);
}
if (due.length > MOST_AT_ONCE) {
  console.error(`${due.length - MOST_AT_ONCE} worksheets are left. Run: ${again("scaffold")}`);
}
