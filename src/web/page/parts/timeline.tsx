import type { TaskView } from "../../../app/dashboard/task.ts";
import { interleave, logEntries } from "../../../domain/dashboard/log.ts";
import { FILE } from "../../../domain/tasks/files.ts";
import { source } from "../source.ts";
import { useLoaded } from "../state.ts";
import { word } from "../words/terms.ts";
import { t } from "../words/words.ts";
import { Ago, Card, Mark } from "./basics.tsx";

export function Timeline({ view: { row, events, steps, judged } }: { view: TaskView }) {
  const { value: log = [] } = useLoaded(
    row.id,
    async () => logEntries(await source.document(`${row.folder}/${FILE.progress}`) ?? ""),
  );
  const runs = judged?.runs.map(({ at, status, command }) => ({ at, kind: status, text: command })) ?? [];
  const moments = interleave(log, steps, [...events, ...runs]);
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
