import { useMemo } from "hono/jsx/dom";
import type { Overview } from "../../../app/dashboard/overview.ts";
import type { TaskRow } from "../../../domain/dashboard/overview.ts";
import type { Hit } from "../../../domain/search/search.ts";
import { baseName } from "../../../domain/project/paths.ts";
import { Ago, Empty, Heading, Mark, Progress } from "../parts/basics.tsx";
import { Flags, linkToTask, newestFirst, TaskRows } from "../parts/task_rows.tsx";
import { currentRoute, linkTo, linkWith, setQuery } from "../route.ts";
import { source } from "../source.ts";
import { useLoaded } from "../state.ts";
import { word } from "../words/terms.ts";
import { t } from "../words/words.ts";
import { TaskGraph } from "../parts/task_graph.tsx";

const COLUMNS = [
  "ready",
  "active",
  "blocked",
  "in_review",
  "review-blocked",
  "closing",
  "closed-review-pending",
  "closed",
  "unknown",
];
const ALWAYS_SHOWN = ["ready", "active", "in_review", "closed"];
const MOST_CARDS = 30;

function Board({ tasks }: { tasks: ReadonlyArray<TaskRow> }) {
  const columns = Map.groupBy(tasks, ({ lifecycle }): string => lifecycle);
  return (
    <div class="board" tabindex={0}>
      {COLUMNS.filter((name) => columns.has(name) || ALWAYS_SHOWN.includes(name)).map((lifecycle) => {
        const own = columns.get(lifecycle) ?? [];
        return (
          <section key={lifecycle}>
            <h2 class="line">
              <Mark of={lifecycle} /> {word(lifecycle)} <span class="count">{String(own.length)}</span>
            </h2>
            {own.slice(0, MOST_CARDS).map((task) => (
              <a class="ticket" key={task.folder} href={linkToTask(task)} data-step>
                <strong>{task.title}</strong>
                <Flags task={task} />
                <span class="line hint">
                  <span class="grow">{task.module}</span>
                  <Ago at={task.updated} />
                  <Progress percent={task.completion} />
                </span>
              </a>
            ))}
            {own.length > MOST_CARDS && <a href={linkWith({ lifecycle, layout: "" })}>{t("See all")}</a>}
          </section>
        );
      })}
    </div>
  );
}

/** What a task can be filtered by, under its name in the address. */
const FACETS: Readonly<Record<string, (task: TaskRow) => ReadonlyArray<string>>> = {
  queue: ({ queues }) => queues,
  lifecycle: ({ lifecycle }) => [lifecycle],
  module: ({ module }) => module === null ? [] : [module],
  budget: ({ budget }) => [budget],
  preset: ({ preset }) => preset === "" || preset === "none" ? [] : [preset],
};

function Filter({ name, values, chosen }: { name: string; values: ReadonlyArray<string>; chosen: string }) {
  const named = name === "module" || name === "preset" ? String : word;
  return (
    <select
      aria-label={word(`any-${name}`)}
      onChange={(event: Event) => setQuery({ [name]: (event.target as HTMLSelectElement).value })}
    >
      <option value="" selected={chosen === ""}>{word(`any-${name}`)}</option>
      {values.map((value) => <option value={value} selected={value === chosen}>{named(value)}</option>)}
    </select>
  );
}

const TYPING_PAUSE = 200;

/** Names match at once. Documents are searched once the typing pauses. */
async function searchLater(query: string): Promise<Readonly<Record<string, Hit>>> {
  if (query === "") return {};
  await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE));
  return currentRoute().query.get("q")?.trim() === query ? source.search(query) : {};
}

/** What does not depend on the filters, so that a key press does not sort the tasks again. */
function listingOf(tasks: ReadonlyArray<TaskRow>) {
  const all = newestFirst(tasks.filter(({ tombstone }) => tombstone === null));
  return {
    all,
    names: all.map(({ id, title }) => `${id} ${title}`.toLowerCase()),
    facets: Object.entries(FACETS).map(([name, of]) => ({ name, of, offered: [...new Set(all.flatMap(of))] })),
  };
}

export function Tasks({ overview }: { overview: Overview }) {
  const { query } = currentRoute();
  const typed = query.get("q") ?? "";
  const { value: hits } = useLoaded(typed.trim(), () => searchLater(typed.trim()));
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
  const { all, names, facets } = useMemo(() => listingOf(overview.tasks), [overview.tasks]);
  const filters = facets.map((facet) => ({ ...facet, chosen: query.get(facet.name) ?? "" }));
  const inUse = filters.filter(({ chosen }) => chosen !== "");
  const isKept = (task: TaskRow): boolean => inUse.every(({ of, chosen }) => of(task).includes(chosen));
  const isNamed = (at: number): boolean => words.every((one) => names[at]?.includes(one));
  const inDocuments = new Set(hits && all.filter((task, at) => !isNamed(at) && hits[task.id]));
  const tasks = all.filter((_, at) => isNamed(at)).concat([...inDocuments]).filter(isKept);
  const board = query.get("layout") === "board";
  const graph = query.get("layout") === "graph" && overview.dependencies.length > 0;
  const excerptOf = (task: TaskRow): string | undefined => {
    const hit = inDocuments.has(task) ? hits?.[task.id] : undefined;
    return hit && `${baseName(hit.path)}: ${hit.excerpt}`;
  };
  return (
    <div class="page">
      <Heading title={t("Tasks")} about={t("{0} of {1}", tasks.length, all.length)}>
        <div class="switch">
          <a href={linkWith({ layout: "" })} aria-current={String(!board && !graph)}>{t("List")}</a>
          <a href={linkWith({ layout: "board" })} aria-current={String(board)}>{t("Board")}</a>
          {overview.dependencies.length > 0 && (
            <a href={linkWith({ layout: "graph" })} aria-current={String(graph)}>{t("Dependencies")}</a>
          )}
        </div>
      </Heading>
      <div class="filters">
        <input
          type="search"
          data-key="/"
          aria-label={t("Search")}
          placeholder={t("Search names and documents")}
          value={typed}
          onInput={(event: Event) => setQuery({ q: (event.target as HTMLInputElement).value })}
        />
        {filters.map(({ name, offered, chosen }) => {
          const values = [...new Set([...offered, chosen])].filter(Boolean).sort();
          return values.length > 0 && <Filter key={name} name={name} values={values} chosen={chosen} />;
        })}
      </div>
      {tasks.length > 0 &&
        (graph ? <TaskGraph overview={overview} around={tasks} /> : board ? <Board tasks={tasks} /> : (
          <div class="card">
            <TaskRows tasks={tasks} note={excerptOf} />
          </div>
        ))}
      {tasks.length === 0 && (
        <Empty
          icon="list"
          title={all.length === 0 ? t("No tasks yet") : hits === undefined ? t("Searching…") : t("No task matches")}
        >
          {all.length === 0
            ? t("Start one, and it shows up here.")
            : <a href={linkTo("tasks")}>{t("Clear the filters")}</a>}
        </Empty>
      )}
    </div>
  );
}
