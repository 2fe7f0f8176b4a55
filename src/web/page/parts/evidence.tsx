import { useState } from "hono/jsx/dom";
import type { Judged, TaskView } from "../../../app/dashboard/task.ts";
import type { RunView } from "../../../domain/dashboard/task_view.ts";
import { plain } from "../../../domain/markdown/inline.ts";
import { withoutTarget } from "../../../domain/project/paths.ts";
import { source } from "../source.ts";
import { useLoaded } from "../state.ts";
import { t } from "../words/words.ts";
import { Ago, Badge, Card, Mark, Place } from "./basics.tsx";
import { Icon } from "./icons.tsx";

function Transcript({ task, run }: { task: string; run: string }) {
  const { value, refusal } = useLoaded(run, () => source.transcript(task, run));
  const absent = source.live
    ? t("The transcript is not on this machine.")
    : t("Transcripts are left out of this snapshot.");
  return (
    <pre
      class="output"
      tabindex={0}
    >{refusal?.error ?? (value === null ? absent : value === "" ? t("It printed nothing.") : value)}</pre>
  );
}

function Run({ task, run }: { task: string; run: RunView }) {
  const [open, setOpen] = useState(false);
  return (
    <li>
      <button type="button" class="fold" aria-expanded={String(open)} data-step onClick={() => setOpen(!open)}>
        <Icon name="chevron" />
        <span class="grow">
          <code>{run.command}</code>
          <span class="hint">
            {run.dismissedBecause ?? run.why} · {(run.durationMs / 1000).toFixed(1)} s · <Ago at={run.at} />
            {run.exitCode !== 0 && ` · ${t("exit {0}", run.exitCode)}`}
          </span>
        </span>
        <Badge of={run.status} />
        <Badge of={run.standing === "closing" ? "closed-on" : run.standing} />
      </button>
      {open && <Transcript task={task} run={run.id} />}
    </li>
  );
}

const counts = ({ standing }: RunView): boolean => standing !== "superseded" && standing !== "capture-only";

export function Runs({ view: { row, judged, logged } }: { view: TaskView }) {
  const [all, setAll] = useState(false);
  const runs = judged?.runs.toReversed() ?? [];
  const counting = runs.filter(counts);
  const others = runs.length - counting.length;
  const toggle = (
    <button type="button" class="plain" onClick={() => setAll(!all)}>
      {all ? t("Fewer") : t("{0} earlier", others)}
    </button>
  );
  return (
    <Card title={t("Runs")} count={counting.length} aside={others > 0 && toggle}>
      {runs.length === 0 && <p class="hint pad">{t("Nothing was run through harness for this task.")}</p>}
      <ul class="items">{(all ? runs : counting).map((run) => <Run key={run.id} task={row.id} run={run} />)}</ul>
      {logged.length > 0 && (
        <details class="more">
          <summary>{t("Claimed in the log, and not verified: {0}", logged.length)}</summary>
          <ul class="problems">
            {logged.map(({ type, path, summary }) => (
              <li>
                <p>
                  <Badge of={type} /> {summary}
                </p>
                <Place file={withoutTarget(path)} line={0} />
              </li>
            ))}
          </ul>
        </details>
      )}
    </Card>
  );
}

export const Trace = ({ rows }: { rows: Judged["trace"] }) => (
  <Card title={t("Requirements")} count={rows.length}>
    <div class="scrolls" tabindex={0}>
      <table class="table">
        <thead>
          <tr>
            <th>{t("Requirement")}</th>
            <th>{t("Test and evidence")}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ id, statement, weight, verified, tests }) => (
            <tr>
              <td>
                <div class="line">
                  <Mark of={verified ? "passed" : "unproven"} />
                  <span class="grow">
                    <span>
                      <strong>{id}</strong> {statement}
                    </span>
                  </span>
                  <Badge of={weight} />
                </div>
              </td>
              <td>
                {tests.length === 0 && <span class="hint">{t("No test is bound to it.")}</span>}
                {tests.map(({ test, outcome, run }) => (
                  <div class="line">
                    <code class="grow">{test}</code>
                    {run && <code class="hint">{run}</code>}
                    <Badge of={outcome} />
                  </div>
                ))}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  </Card>
);

export const Findings = ({ view: { findings } }: { view: TaskView }) => (
  <Card title={t("Findings")} count={findings.length}>
    {findings.length === 0 && <p class="hint pad">{t("No findings.")}</p>}
    <ul class="items">
      {findings.map(({ id, severity, summary, disposition, open, blocking }) => (
        <li class="line pad">
          <Badge of={severity} tone={blocking ? "bad" : open ? "warn" : "idle"} />
          <span class="grow">
            <span>{plain(summary)}</span>
            <span class="hint">{id} · {disposition}</span>
          </span>
          <Badge of={blocking ? "blocking" : open ? "open" : "resolved"} />
        </li>
      ))}
    </ul>
  </Card>
);
