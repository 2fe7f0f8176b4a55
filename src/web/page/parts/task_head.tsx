// What a task's page and its review screen both begin with.
import type { Child } from "hono/jsx";
import type { TaskView } from "../../../app/dashboard/task.ts";
import { linkTo } from "../route.ts";
import { t } from "../words/words.ts";
import { Badge, Notice } from "./basics.tsx";
import { Flags } from "./task_rows.tsx";

export function TaskHead({ view: { row, judged }, tab, children }: { view: TaskView; tab: string; children?: Child }) {
  // A queue goes by the task's files alone. Here the gate has spoken too.
  const queues = row.queues.filter((queue) => queue !== "review" || !judged?.toConfirm.length);
  return (
    <div class="stack">
      <div class="task-head">
        <header class="heading">
          <div>
            <h1>{row.title}</h1>
            <p class="flags">
              <Badge of={row.lifecycle} />
              <Flags task={{ ...row, queues }} />
              <Badge of={row.budget} />
              {row.risk && <Badge of={row.risk} tone="info" />}
              <code class="hint">{row.id}</code>
            </p>
          </div>
          <div class="actions">{children}</div>
        </header>
        <nav class="tabs" aria-label={t("Task")}>
          <a href={linkTo("tasks", row.id)} aria-current={tab === "tasks" ? "page" : "false"}>{t("Overview")}</a>
          <a href={linkTo("review", row.id)} aria-current={tab === "review" ? "page" : "false"}>{t("Review")}</a>
        </nav>
      </div>
      {row.caveats.length > 0 && (
        <Notice tone="bad">
          <strong>{t("Proof was skipped or dismissed")}</strong>
          {row.caveats.map((caveat) => <p>{caveat}</p>)}
        </Notice>
      )}
      {row.tombstone && (
        <Notice tone="info">
          <Badge of={row.tombstone.state} /> {row.tombstone.reason}
        </Notice>
      )}
    </div>
  );
}
