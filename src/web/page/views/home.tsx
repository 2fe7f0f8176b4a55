import type { Overview } from "../../../app/dashboard/overview.ts";
import type { Queue } from "../../../domain/tasks/queues.ts";
import { Card, Empty, Figure, Heading } from "../parts/basics.tsx";
import { inQueue, newestFirst, reviewQueue, TaskRows } from "../parts/task_rows.tsx";
import { linkTo } from "../route.ts";
import { word } from "../words/terms.ts";
import { t } from "../words/words.ts";

const MOST_SHOWN = 5;
const FOR_A_PERSON = ["review", "confirmed", "blocked", "lessons"] as const;

const IN_ORDER = [...FOR_A_PERSON, "missing-materials", "active"] as const;

export function Home({ overview: { tasks, failures, warnings } }: { overview: Overview }) {
  const count = (queue: Queue): number => inQueue(tasks, queue).length;
  const current = tasks.filter(({ tombstone }) => tombstone === null);
  // A task is listed once, under the first of its queues.
  const listed = Map.groupBy(current, ({ queues }) => IN_ORDER.find((queue) => queues.includes(queue)));
  const linkToQueue = (queue: Queue): string => linkTo("tasks", "", { queue });
  return (
    <div class="page">
      <Heading title={t("Needs me")} about={t("What waits for a person, and then what agents are working on.")} />
      <div class="figures">
        <Figure value={count("review")} label={word("review")} href={linkTo("review")} />
        <Figure value={count("blocked")} label={word("blocked")} href={linkToQueue("blocked")} />
        <Figure
          value={failures.length}
          label={t("Check failures")}
          href={linkTo("checks")}
          tone={failures.length > 0 ? "bad" : "good"}
        />
        <Figure value={warnings.length} label={t("Warnings")} href={linkTo("checks")} />
        <Figure
          value={`${count("finalized")} / ${current.length}`}
          label={word("closed")}
          href={linkToQueue("finalized")}
        />
      </div>
      {tasks.length === 0 && (
        <Empty icon="list" title={t("No tasks yet")} command='harness start my-task --plan "What will change"'>
          {t("Start one, and it shows up here.")}
        </Empty>
      )}
      {tasks.length > 0 && !FOR_A_PERSON.some(count) && (
        <Empty icon="good" title={t("Nothing needs you")}>
          {t("A task comes here when it is submitted or blocked.")}
        </Empty>
      )}
      {IN_ORDER.filter((queue) => listed.has(queue)).map((queue) => (
        <Card
          key={queue}
          title={queue === "active" ? t("Open work") : word(queue)}
          count={count(queue)}
          aside={count(queue) > Math.min(MOST_SHOWN, listed.get(queue)?.length ?? 0) && (
            <a href={linkToQueue(queue)}>{t("See all")}</a>
          )}
        >
          <TaskRows
            tasks={(queue === "review" ? reviewQueue(tasks) : newestFirst(listed.get(queue) ?? [])).slice(
              0,
              MOST_SHOWN,
            )}
            note={({ reason }) => reason}
          />
        </Card>
      ))}
    </div>
  );
}
