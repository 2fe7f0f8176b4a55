import type { Overview } from "../../../app/dashboard/overview.ts";
import type { LessonView } from "../../../domain/dashboard/overview.ts";
import { Badge, Card, Empty, Heading } from "../parts/basics.tsx";
import { DecideLesson } from "../parts/decisions.tsx";
import { open } from "../parts/dialog.tsx";
import { linkTo } from "../route.ts";
import { state } from "../state.ts";
import { word } from "../words/terms.ts";
import { t } from "../words/words.ts";

const UNDECIDED = "ready-for-review";

const LessonList = ({ lessons, linked }: { lessons: ReadonlyArray<LessonView>; linked?: boolean }) => (
  <ul class="items">
    {lessons.map((lesson) => (
      <li class="line pad">
        <span class="grow">
          <strong>{lesson.title || lesson.id}</strong>
          <span class="hint">{lesson.why}</span>
          {linked && <a class="place" href={linkTo("tasks", lesson.task)} data-step>{lesson.task}</a>}
        </span>
        {state.writable && lesson.status === UNDECIDED
          ? (
            <span class="actions">
              <button
                type="button"
                onClick={() => open(() => <DecideLesson lesson={lesson} decision="reject" />)}
              >
                {t("Reject")}
              </button>
              <button type="button" onClick={() => open(() => <DecideLesson lesson={lesson} decision="promote" />)}>
                {t("Promote")}
              </button>
            </span>
          )
          : <Badge of={lesson.status} />}
      </li>
    ))}
  </ul>
);

/** A task's own lessons, if it has any. */
export const LessonsCard = ({ lessons }: { lessons: ReadonlyArray<LessonView> }) =>
  lessons.length === 0 ? null : (
    <Card title={t("Lessons")} count={lessons.length}>
      <LessonList lessons={lessons} />
    </Card>
  );

export function Lessons({ overview: { lessons } }: { overview: Overview }) {
  const groups = [...Map.groupBy(lessons, ({ status }) => status)].sort(([a], [b]) =>
    Number(b === UNDECIDED) - Number(a === UNDECIDED)
  );
  return (
    <div class="page">
      <Heading title={t("Lessons")} about={t("What tasks learned that may be worth keeping for the whole project.")} />
      {lessons.length === 0 && (
        <Empty
          icon="bulb"
          title={t("No lessons yet")}
          command='harness lesson add "What was learned" --why "Why it matters"'
        />
      )}
      {groups.map(([status, own]) => (
        <Card key={status} title={word(status)} count={own.length}>
          <LessonList lessons={own} linked />
        </Card>
      ))}
    </div>
  );
}
