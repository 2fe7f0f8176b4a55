import type { Overview } from "../../../app/dashboard/overview.ts";
import type { ModuleView, TaskRow } from "../../../domain/dashboard/overview.ts";
import { Badge, Card, Empty, Facts, Heading, Progress } from "../parts/basics.tsx";
import { Graph } from "../parts/graph.tsx";
import { Document } from "../parts/markdown.tsx";
import { inQueue, newestFirst, TaskRows } from "../parts/task_rows.tsx";
import { linkTo } from "../route.ts";
import { word } from "../words/terms.ts";
import { t } from "../words/words.ts";

const Module = ({ module, tasks }: { module: ModuleView; tasks: ReadonlyArray<TaskRow> }) => (
  <div class="stack">
    <Heading title={module.title} about={module.key}>{module.status && <Badge of={module.status} />}</Heading>
    <div class="columns main-first">
      <div class="stack">
        {tasks.length > 0 && (
          <Card title={t("Tasks")} count={tasks.length}>
            <TaskRows tasks={newestFirst(tasks)} />
          </Card>
        )}
        <Card title={t("Brief")}>
          <Document path={module.brief} />
        </Card>
        <Card title={t("Plan")}>
          <Document path={module.plan} />
        </Card>
      </div>
      <div class="stack">
        <Card title={t("Details")}>
          <Facts
            of={[
              [t("Owner"), module.owner],
              [t("Branch"), module.branch],
              [t("Current step"), module.currentStep],
              [t("Scope"), module.scope.join(", ")],
              [
                t("Depends on"),
                module.dependsOn.length > 0 &&
                module.dependsOn.map((key) => <a class="place" href={linkTo("modules", key)}>{key}</a>),
              ],
            ]}
          />
        </Card>
      </div>
    </div>
  </div>
);

function AllModules(
  { modules, tasksOf }: { modules: ReadonlyArray<ModuleView>; tasksOf: (key: string) => Array<TaskRow> },
) {
  const nodes = modules.map(({ key, title, status, dependsOn }) => (
    { id: key, title, state: status, note: word(status), dependsOn, href: linkTo("modules", key) }
  ));
  return (
    <div class="stack">
      <Card title={t("Dependencies")}>
        <Graph nodes={nodes} label={t("Dependencies")} />
      </Card>
      <div class="tiles">
        {modules.map(({ key, title, status, owner, currentStep }) => {
          const tasks = tasksOf(key);
          const closed = inQueue(tasks, "finalized").length;
          return (
            <a class="ticket" href={linkTo("modules", key)} data-step>
              <span class="line">
                <strong class="grow">{title}</strong>
                {status && <Badge of={status} />}
              </span>
              <span class="hint">{[key, owner, currentStep].filter(Boolean).join(" · ")}</span>
              <span class="line hint">
                <span class="grow">{t("{0} of {1} tasks closed", closed, tasks.length)}</span>
                <Progress percent={Math.round(100 * closed / (tasks.length || 1))} />
              </span>
            </a>
          );
        })}
      </div>
    </div>
  );
}

export function Modules({ overview: { modules, tasks }, chosen }: { overview: Overview; chosen: string }) {
  const tasksOf = (key: string) => tasks.filter(({ module, tombstone }) => module === key && tombstone === null);
  const module = modules.find(({ key }) => key === chosen);
  return (
    <div class="page">
      {module === undefined && (
        <Heading title={t("Modules")} about={t("Parts of the project that can be worked on side by side.")} />
      )}
      {modules.length === 0 && <Empty icon="box" title={t("No modules")} command="harness module register --help" />}
      {module
        ? <Module module={module} tasks={tasksOf(chosen)} />
        : modules.length > 0 && <AllModules modules={modules} tasksOf={tasksOf} />}
    </div>
  );
}
