import type { TaskView } from "../../../app/dashboard/task.ts";
import { plain } from "../../../domain/markdown/inline.ts";
import { baseName } from "../../../domain/project/paths.ts";
import { FILE } from "../../../domain/tasks/files.ts";
import { Ago, Card, Facts, Fix, Problems, Progress, Refused } from "../parts/basics.tsx";
import { Step } from "../parts/decisions.tsx";
import { open } from "../parts/dialog.tsx";
import { Findings, Runs } from "../parts/evidence.tsx";
import { Graph } from "../parts/graph.tsx";
import { TaskGraph } from "../parts/task_graph.tsx";
import { TaskHead } from "../parts/task_head.tsx";
import { Timeline } from "../parts/timeline.tsx";
import { currentRoute, linkTo, linkWith, setQuery } from "../route.ts";
import { source } from "../source.ts";
import { state, useLoaded } from "../state.ts";
import { word } from "../words/terms.ts";
import { t } from "../words/words.ts";
import { FileView, SourceSwitch } from "./document.tsx";
import { LessonsCard } from "./lessons.tsx";
import { Panel } from "./presets.tsx";

const FIRST_FILES: ReadonlyArray<string> = [FILE.brief, FILE.plan, FILE.walkthrough, FILE.review, FILE.map];

function Documents({ view: { row, files, attachments } }: { view: TaskView }) {
  const all = files.map((path) => path.slice(row.folder.length + 1)).filter((name) => !name.endsWith(".jsonl"));
  const names = FIRST_FILES.filter((name) => all.includes(name));
  const others = all.filter((name) => !names.includes(name));
  const chosen = currentRoute().query.get("doc") ?? names[0] ?? others[0];
  return (
    <Card title={t("Documents")} count={all.length} aside={<SourceSwitch />}>
      <nav class="chips" aria-label={t("Documents")}>
        {names.map((doc) => <a href={linkWith({ doc })} aria-current={String(doc === chosen)}>{doc}</a>)}
        {attachments.map((path) => <a href={linkTo("docs", path)}>{baseName(path)}</a>)}
        {others.length > 0 && (
          <select
            aria-label={t("Other files")}
            onChange={(event: Event) => setQuery({ doc: (event.target as HTMLSelectElement).value })}
          >
            <option value="" selected={!others.includes(chosen ?? "")}>{t("Other files")}</option>
            {others.map((doc) => <option value={doc} selected={doc === chosen}>{doc}</option>)}
          </select>
        )}
      </nav>
      {chosen && <FileView path={`${row.folder}/${chosen}`} />}
    </Card>
  );
}

function Steps({ view: { row, judged } }: { view: TaskView }) {
  const button = (step: "start" | "block" | "complete", verb: string, primary: boolean) => (
    <button
      type="button"
      class={primary ? "primary" : ""}
      onClick={() => open(() => <Step task={row} step={step} verb={verb} />)}
    >
      {verb}
    </button>
  );
  return (
    <div class="actions">
      {judged?.mayWork && row.state !== "in_progress" && !judged.mayReturn && button("start", t("Start"), false)}
      {judged?.mayWork && row.state !== "blocked" && button("block", t("Block"), false)}
      {row.lifecycle !== "closed" && !row.tombstone &&
        button("complete", t("Complete"), judged?.toComplete.length === 0)}
    </div>
  );
}

function Body({ view }: { view: TaskView }) {
  const { row, phases, reasons, judged, confirmation, submission, lessons, panels } = view;
  const nodes = phases.map(({ id, state, output = "", dependsOn = [] }) => (
    { id, title: id, state, dependsOn, note: plain(output) || word(state) }
  ));
  return (
    <div class="stack">
      <TaskHead view={view} tab="tasks">{state.writable && <Steps view={view} />}</TaskHead>
      <div class="columns main-first">
        <div class="stack">
          {reasons.length > 0 && (
            <Card title={t("What holds it up")} count={reasons.length}>
              <Problems of={reasons} />
            </Card>
          )}
          {state.overview && <TaskGraph overview={state.overview} around={[row]} />}
          {nodes.length > 0 && (
            <Card title={t("Phases")}>
              <Graph nodes={nodes} label={t("Phases")} />
            </Card>
          )}
          <Documents view={view} />
          {panels.map((panel) => <Panel {...panel} />)}
          <Runs view={view} />
          <Findings view={view} />
          <LessonsCard lessons={lessons} />
        </div>
        <div class="stack">
          <Card title={t("Details")}>
            <Facts
              of={[
                [
                  t("Progress"),
                  <span class="line">
                    <Progress percent={row.completion} /> {`${row.completion}%`}
                  </span>,
                ],
                [t("Module"), row.module && <a href={linkTo("modules", row.module)}>{row.module}</a>],
                [t("Preset"), row.preset !== "none" && row.preset],
                [t("Updated"), row.updated && <Ago at={row.updated} />],
                [t("Submitted"), view.submission?.unfilled.length === 0 && <Ago at={submission?.submittedAt ?? ""} />],
                [t("Confirmed by"), row.confirmed && confirmation?.reviewer],
                [t("Confirmation does not count"), confirmation?.gaps.join(", ")],
              ]}
            />
          </Card>
          {judged?.next && (
            <Card title={t("Next step")}>
              <div class="pad">
                <Fix text={judged.next} />
              </div>
            </Card>
          )}
          <Timeline view={view} />
        </div>
      </div>
    </div>
  );
}

export function TaskPage({ id }: { id: string }) {
  const { value, refusal } = useLoaded(id, () => source.task(id));
  return <div class="page">{refusal ? <Refused refusal={refusal} /> : value && <Body view={value} />}</div>;
}
