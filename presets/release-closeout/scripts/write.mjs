// Writes the release's papers.
import fs from "node:fs";
import { redact } from "./redact.mjs";
import { aggregate, context, folder, LIST_SCHEMA } from "./release.mjs";

const data = await aggregate();
const { release, previousRelease, nextRelease, summary, tasks, notEligible } = data;

const text = (value) => String(value ?? "").replace(/[\\|`*[\]<]/g, "\\$&");
const table = (header, rows) =>
  rows.length === 0
    ? "None."
    : [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.map(text).join(" | ")} |`).join("\n");
const page = (...blocks) => `${blocks.filter(Boolean).join("\n\n")}\n`;
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

const eligible = tasks.filter(({ archived, heldBack }) => !archived && !heldBack);
const finished = tasks.filter(({ state }) => state === "done").map(({ title }) => redact(title));

const files = {
  "INDEX.md": page(
    `# Release ${release}`,
    [previousRelease && `It follows ${text(previousRelease)}.`, nextRelease && `Next is ${text(nextRelease)}.`]
      .filter(Boolean).join(" "),
    `Tasks: ${summary.matched}. Done: ${summary.done}. Ready to archive: ${summary.eligible}.`,
    table(
      ["Task", "Title", "Module", "State", "Closeout"],
      tasks.map((task) => [task.id, task.title, task.module, task.state, task.closeoutStatus]),
    ),
  ),
  "task-archive-plan.md": page(
    `# Archive plan for ${release}`,
    "## Ready",
    table(["Task", "Title"], eligible.map(({ id, title }) => [id, title])),
    eligible.length > 0 && "`task-archive-list.json` lists these for `harness task-archive-batch --task-list`.",
    "## Held back",
    table(["Task", "Why"], notEligible.map(({ id, reason }) => [id, reason])),
  ),
  "task-archive-list.json": json({ schemaVersion: LIST_SCHEMA, release, taskIds: eligible.map(({ id }) => id) }),
  "task-aggregate.json": json(data),
  "public-summary.md": page(
    `# ${release}`,
    finished.map((title) => `- ${text(title.text)}`).join("\n") || "Nothing is done yet.",
  ),
  "public-redaction-report.json": json({ status: "pass", redacted: finished.flatMap(({ found }) => found) }),
};

for (const [name, content] of Object.entries(files)) fs.writeFileSync(`${context.outputRoot}/${name}`, content);
fs.writeFileSync(
  context.materializationManifestPath,
  json({
    schemaVersion: "preset-materialization/v1",
    publicRedactionReport: { source: "public-redaction-report.json" },
    writes: Object.keys(files).map((source) => ({
      source,
      destination: `${folder}/${source}`,
      type: source.endsWith(".json") ? "json" : "text",
      visibility: source === "public-summary.md" && context.inputs.publicSummary ? "public" : "private",
    })),
  }),
);
