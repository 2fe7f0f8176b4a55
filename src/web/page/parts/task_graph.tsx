// Tasks, and those that they wait for.
import type { Overview } from "../../../app/dashboard/overview.ts";
import { linkTo } from "../route.ts";
import { word } from "../words/terms.ts";
import { t } from "../words/words.ts";
import { Card } from "./basics.tsx";
import { Graph } from "./graph.tsx";

/** The dependencies that lead to or from any of the tasks `around`. It draws nothing where there are none. */
export function TaskGraph({ overview, around }: { overview: Overview; around: ReadonlyArray<{ id: string }> }) {
  const ids = new Set(around.map(({ id }) => id));
  const links = overview.dependencies.filter(({ task, on }) => ids.has(task) || ids.has(on));
  const shown = new Set(links.flatMap(({ task, on }) => [task, on]));
  const linksOf = Map.groupBy(links, ({ task }) => task);
  const nodes = overview.tasks.filter(({ id }) => shown.has(id)).map(({ id, title, state, tombstone }) => ({
    id,
    title,
    state,
    note: word(tombstone?.state ?? state),
    dependsOn: linksOf.get(id)?.map(({ on }) => on) ?? [],
    href: linkTo("tasks", id),
  }));
  return nodes.length === 0 ? null : (
    <Card title={t("Dependencies")}>
      <Graph nodes={nodes} label={t("Dependencies")} />
    </Card>
  );
}
