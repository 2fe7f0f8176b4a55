// The screen from which a reviewer decides.
import { useState } from "hono/jsx/dom";
import type { Overview } from "../../../app/dashboard/overview.ts";
import type { Judged, TaskView } from "../../../app/dashboard/task.ts";
import { plain } from "../../../domain/markdown/inline.ts";
import { FILE } from "../../../domain/tasks/files.ts";
import { Ago, Badge, Card, Empty, Heading, Notice, Problems, Refused } from "../parts/basics.tsx";
import { AddFinding, Confirm, RequestChanges, Step } from "../parts/decisions.tsx";
import { open } from "../parts/dialog.tsx";
import { Diff } from "../parts/diff.tsx";
import { Findings, Runs, Trace } from "../parts/evidence.tsx";
import { Document, Markdown } from "../parts/markdown.tsx";
import { TaskHead } from "../parts/task_head.tsx";
import { inQueue, reviewQueue, TaskRows } from "../parts/task_rows.tsx";
import { go, linkTo } from "../route.ts";
import { source } from "../source.ts";
import { state, useLoaded } from "../state.ts";
import { word } from "../words/terms.ts";
import { t } from "../words/words.ts";
import { LessonsCard } from "./lessons.tsx";

export function ReviewQueue({ overview: { tasks } }: { overview: Overview }) {
  const groups = [
    [word("review"), reviewQueue(tasks)],
    [word("confirmed"), inQueue(tasks, "confirmed")],
    [
      t("Submitted, and held up"),
      tasks.filter((task) =>
        task.state === "review" && !task.tombstone && !task.confirmed && !task.queues.includes("review")
      ),
    ],
  ] as const;
  return (
    <div class="page">
      <Heading title={t("Review")} about={t("What has waited longest comes first.")} />
      {groups[0][1].length === 0 && (
        <Empty icon="good" title={t("Nothing to review")}>
          {t("A task comes here when its agent runs harness task-review.")}
        </Empty>
      )}
      {groups.filter(([, own]) => own.length > 0).map(([title, own]) => (
        <Card key={title} title={title} count={own.length}>
          <TaskRows
            tasks={own}
            note={({ reason }) =>
              reason}
          />
        </Card>
      ))}
    </div>
  );
}

function Verdict(
  { view: { row, confirmation, submission, reasons }, judged }: { view: TaskView; judged: Judged | null },
) {
  const blockers = judged === null ? reasons : row.confirmed ? judged.toComplete : judged.toConfirm;
  const signed = row.confirmed && confirmation && (
    <p>
      {t("Confirmed by")} {confirmation.reviewer}, <Ago at={confirmation.at} />
    </p>
  );
  const said = submission?.unfilled.length === 0 && <p>{t("The agent says:")} {plain(submission.evidenceSummary)}</p>;
  if (row.lifecycle === "closed") {
    return (
      <Notice tone="good">
        <strong>{word("closed")}</strong>
        {signed}
      </Notice>
    );
  }
  if (blockers.length > 0) {
    return (
      <Notice tone="warn">
        <strong>{row.confirmed ? t("It cannot be closed yet") : t("It cannot be confirmed yet")}</strong>
        <Problems of={blockers} />
      </Notice>
    );
  }
  return (
    <Notice tone={judged === null ? "info" : "good"}>
      <strong>
        {judged === null
          ? t("This task has no records, so the snapshot has no diff or runs for it")
          : t("Nothing blocks it")}
      </strong>
      {signed || said}
    </Notice>
  );
}

function Decisions(
  { view: { row }, judged, seen, next }: { view: TaskView; judged: Judged; seen: string; next: string },
) {
  const then = () => go(next);
  const blocked = judged.toConfirm.length > 0;
  const confirm = (closing: boolean) => () =>
    open(() => <Confirm task={row} seen={seen} closing={closing} then={then} />);
  return (
    <div class="actions">
      <button type="button" data-key="f" onClick={() => open(() => <AddFinding task={row} />)}>
        {t("Add a finding")}
      </button>
      {judged.mayReturn && (
        <button
          type="button"
          data-key="r"
          onClick={() => open(() => <RequestChanges task={row} then={then} />)}
        >
          {t("Request changes")}
        </button>
      )}
      {!row.confirmed && (
        <button type="button" data-key="c" disabled={blocked} onClick={confirm(false)}>{t("Confirm")}</button>
      )}
      {!row.confirmed && (
        <button type="button" class="primary" disabled={blocked} onClick={confirm(true)}>
          {t("Confirm and close")}
        </button>
      )}
      {row.confirmed && (
        <button
          type="button"
          class="primary"
          onClick={() => open(() => <Step task={row} step="complete" verb={t("Complete")} />)}
        >
          {t("Complete")}
        </button>
      )}
    </div>
  );
}

function Screen({ view, overview }: { view: TaskView; overview: Overview }) {
  const { row, judged, lessons, events, walkthrough } = view;
  // The page follows the files, but a confirmation is of what the reviewer has knowingly looked at.
  const [seen, setSeen] = useState(judged?.seen ?? "");
  const queue = reviewQueue(overview.tasks);
  const at = queue.findIndex(({ id }) => id === row.id);
  const following = queue[at + 1] ?? queue.find(({ id }) => id !== row.id);
  const next = linkTo("review", following?.id);
  const deciding = state.writable && row.lifecycle !== "closed" && row.tombstone === null;
  const last = judged?.diff.lastReview;
  const reviews = events.filter(({ kind }) => kind === "independent-review").reverse();
  const plan = `${row.folder}/${FILE.plan}`;
  return (
    <div class="stack">
      <TaskHead view={view} tab="review">
        {following && <a class="button plain" data-key="n" href={next}>{t("Next in the queue")}</a>}
        {deciding && judged && <Decisions view={view} judged={judged} seen={seen} next={next} />}
      </TaskHead>
      {deciding && judged && judged.seen !== seen && (
        <div class="pinned" role="alert">
          <Notice tone="warn">
            <div class="line">
              <strong class="grow">
                {t("This task changed while you were looking at it. The page now shows the new content.")}
              </strong>
              <button type="button" onClick={() => setSeen(judged.seen)}>{t("I have looked again")}</button>
            </div>
          </Notice>
        </div>
      )}
      <Verdict view={view} judged={judged} />
      {last?.request && (
        <Notice tone="info">
          <strong>{t("Changes were requested")}</strong> <Ago at={last.at} />
          <p class="said">{last.request}</p>
        </Notice>
      )}
      <div class="columns">
        <div class="stack">
          <Card
            title={t("Plan")}
            aside={last && last.changedDocuments.length > 0 && <Badge of="changed-since-review" />}
          >
            <div class="bounded" tabindex={0}>
              {judged ? <Markdown text={judged.plan} path={plan} /> : <Document path={plan} />}
            </div>
          </Card>
          <Runs view={view} />
          <Findings view={view} />
          {reviews.length > 0 && (
            <Card title={t("Independent reviews")} count={reviews.length}>
              <ul class="items">
                {reviews.map(({ at, text }) => (
                  <li class="pad">
                    {text}{" "}
                    <span class="hint">
                      <Ago at={at} />
                    </span>
                  </li>
                ))}
              </ul>
            </Card>
          )}
          <LessonsCard lessons={lessons} />
        </div>
        <div class="stack">
          {judged && judged.trace.length > 0 && <Trace rows={judged.trace} />}
          {judged && <Diff diff={judged.diff} />}
          {walkthrough && (
            <Card title={t("Walkthrough")}>
              <div class="bounded" tabindex={0}>
                <Document path={walkthrough} />
              </div>
            </Card>
          )}
        </div>
      </div>
    </div>
  );
}

export function Review({ id, overview }: { id: string; overview: Overview }) {
  const { value, refusal } = useLoaded(id, () => source.task(id));
  return (
    <div class="page full">
      {refusal && <Refused refusal={refusal} />}
      {value && <Screen view={value} overview={overview} />}
    </div>
  );
}
