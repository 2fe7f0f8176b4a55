import type { Overview } from "../../../app/dashboard/overview.ts";
import type { TaskRow } from "../../../domain/dashboard/overview.ts";
import { Card, Empty, Heading } from "../parts/basics.tsx";
import { newestFirst, TaskRows } from "../parts/task_rows.tsx";
import { word } from "../words/terms.ts";
import { t } from "../words/words.ts";

function whyPutAway({ tombstone }: TaskRow): string {
  if (tombstone === null) return "";
  const { reason, supersededBy, metadata } = tombstone;
  const who = metadata["archived by"] ?? metadata.operator;
  return [reason, who, metadata.timestamp, supersededBy && t("Replaced by {0}", supersededBy)]
    .filter(Boolean).join(" · ");
}

export function Archive({ overview }: { overview: Overview }) {
  const tasks = newestFirst(overview.tasks.filter(({ tombstone }) => tombstone !== null));
  return (
    <div class="page">
      <Heading
        title={t("Archive")}
        about={t("Tasks that were archived, superseded or deleted. Their files are kept.")}
      />
      {tasks.length === 0 && (
        <Empty icon="archive" title={t("Nothing is archived")} command="harness task-archive --help" />
      )}
      {[...Map.groupBy(tasks, ({ tombstone }) => tombstone?.state ?? "")].map(([name, own]) => (
        <Card key={name} title={word(name)} count={own.length}>
          <TaskRows tasks={own} note={whyPutAway} />
        </Card>
      ))}
    </div>
  );
}
