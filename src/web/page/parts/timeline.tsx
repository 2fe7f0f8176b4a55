import type { TaskView } from "../../../app/dashboard/task.ts";
import { logEntries } from "../../../domain/dashboard/log.ts";
import { FILE } from "../../../domain/tasks/files.ts";
import { source } from "../source.ts";
import { useLoaded } from "../state.ts";
import { word } from "../words/terms.ts";
import { t } from "../words/words.ts";
import { Ago, Card, Mark, timeOf } from "./basics.tsx";

const minuteOf = ({ at }: { at: string }): number => Math.floor(timeOf(at) / 60_000);

export function Timeline({ view: { row, events, judged } }: { view: TaskView }) {
  const { value: log = [] } = useLoaded(
    row.id,
    async () => logEntries(await source.document(`${row.folder}/${FILE.progress}`) ?? ""),
  );
  const runs = judged?.runs.map(({ at, status, command }) => ({ at, kind: status, text: command })) ?? [];
  const recorded = [...events, ...runs].sort((a, b) => timeOf(b.at) - timeOf(a.at));
  const moments = [...log, ...recorded].sort((a, b) => minuteOf(b) - minuteOf(a));
  return (
    <Card title={t("Timeline")}>
      {moments.length === 0 && <p class="hint pad">{t("Nothing has been logged yet.")}</p>}
      <ol class="timeline" tabindex={0}>
        {moments.map(({ at, kind, text }) => (
          <li>
            <Mark of={kind} />
            <div>
              <p>
                <strong>{word(kind)}</strong>{" "}
                <span class="hint">
                  <Ago at={at} />
                </span>
              </p>
              {text !== kind && <p class="said">{text}</p>}
            </div>
          </li>
        ))}
      </ol>
    </Card>
  );
}
