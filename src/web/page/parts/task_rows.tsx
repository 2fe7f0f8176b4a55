import { memo, useEffect, useRef, useState } from "hono/jsx/dom";
import type { TaskRow } from "../../../domain/dashboard/overview.ts";
import { compareText } from "../../../domain/project/paths.ts";
import type { Queue } from "../../../domain/tasks/queues.ts";
import { linkTo } from "../route.ts";
import { word } from "../words/terms.ts";
import { language, t } from "../words/words.ts";
import { Ago, Badge, Mark, Progress } from "./basics.tsx";

export const inQueue = (tasks: ReadonlyArray<TaskRow>, queue: Queue): Array<TaskRow> =>
  tasks.filter(({ queues }) => queues.includes(queue));

export const newestFirst = (tasks: ReadonlyArray<TaskRow>): Array<TaskRow> =>
  tasks.toSorted((a, b) => compareText(b.updated, a.updated) || compareText(b.shortId, a.shortId));

/** What has waited longest comes first. */
export const reviewQueue = (tasks: ReadonlyArray<TaskRow>): Array<TaskRow> =>
  newestFirst(inQueue(tasks, "review")).reverse();

export const linkToTask = ({ id, queues }: TaskRow): string =>
  linkTo(queues.includes("review") || queues.includes("confirmed") ? "review" : "tasks", id);

/** What is worth knowing of a task beside its lifecycle. */
export const Flags = ({ task }: { task: TaskRow }) => (
  <span class="flags">
    {task.caveats.length > 0 && <span class="badge bad" title={task.caveats.join("\n")}>{t("Skips")}</span>}
    {task.queues.filter((queue) => !["active", "finalized", task.lifecycle].includes(queue)).map((queue) => (
      <Badge of={queue} />
    ))}
    {task.local && <Badge of="local" />}
  </span>
);

const ROW_HEIGHT = 56;
const SPARE_ROWS = 8;

/** Scrolling draws only the rows that come into view. `when` is what else a row's words depend on. */
const Row = memo(({ task, note }: { task: TaskRow; note: string | undefined; when: string }) => (
  <li style={{ height: `${ROW_HEIGHT}px` }}>
    <a href={linkToTask(task)} data-step>
      <span title={word(task.lifecycle)}>
        <Mark of={task.lifecycle} />
      </span>
      <span class="named">
        <strong>{task.title}</strong>
        <span class="hint">
          {note || [word(task.lifecycle), task.module, task.shortId].filter(Boolean).join(" · ")}
        </span>
      </span>
      <Flags task={task} />
      <Progress percent={task.completion} />
      <span class="when hint wide">
        <Ago at={task.updated} />
      </span>
    </a>
  </li>
));

interface RowsProps {
  readonly tasks: ReadonlyArray<TaskRow>;
  /** What to say below a title, instead of the id. */
  readonly note?: (task: TaskRow) => string | undefined;
}

/** Only the rows near the screen exist, so a list of any length scrolls alike. */
export function TaskRows({ tasks, note }: RowsProps) {
  const list = useRef<HTMLUListElement>(null);
  const [above, setAbove] = useState(0);
  useEffect(() => {
    const follow = () =>
      setAbove(Math.max(Math.floor(-(list.current?.getBoundingClientRect().top ?? 0) / ROW_HEIGHT), 0));
    addEventListener("scroll", follow, { passive: true });
    return () => removeEventListener("scroll", follow);
  }, []);
  const most = Math.ceil(innerHeight / ROW_HEIGHT) + 2 * SPARE_ROWS;
  const when = `${language()} ${Math.floor(Date.now() / 60_000)}`;
  const first = Math.max(Math.min(above - SPARE_ROWS, tasks.length - most), 0);
  return (
    <ul
      class="rows"
      ref={list}
      style={{ height: `${tasks.length * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}
    >
      {tasks.slice(first, first + most).map((task) => (
        <Row key={task.folder} task={task} note={note?.(task)} when={when} />
      ))}
    </ul>
  );
}
