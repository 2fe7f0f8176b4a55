import type { Child } from "hono/jsx";
import type { Overview } from "../../../app/dashboard/overview.ts";
import type { PresetView } from "../../../app/dashboard/presets.ts";
import { Badge, Card, Facts, Heading, Notice, Refused } from "../parts/basics.tsx";
import { Choice, Field, FormDialog, open } from "../parts/dialog.tsx";
import { linkTo } from "../route.ts";
import { source } from "../source.ts";
import { act } from "../source_workbench.ts";
import { state, useLoaded } from "../state.ts";
import { t } from "../words/words.ts";

/** Any JSON, as text in lists. */
function shown(data: unknown): Child {
  if (Array.isArray(data)) return <ul class="items">{data.map((item) => <li>{shown(item)}</li>)}</ul>;
  if (typeof data !== "object" || data === null) return String(data);
  return <Facts of={Object.entries(data).map(([name, value]) => [name, shown(value)])} />;
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return json;
  }
}

export const Panel = ({ name, json }: { name: string; json: string | null }) => (
  <Card title={name}>
    {json === null
      ? <p class="hint pad">{t("The task's evidence bundle has no {0}.json.", name)}</p>
      : shown(parsed(json))}
  </Card>
);

const scopeOf = (name: string) => name === "user" ? "user" : "project";
const Shelf = () => <Choice name="scope" label={t("For")} values={["project", "user"]} />;

const Install = () => (
  <FormDialog
    title={t("Install a preset")}
    verb={t("Install")}
    done={t("Done")}
    send={(field) => act("presets/install", { source: field("source"), scope: scopeOf(field("scope")) })}
  >
    <Field name="source" label={t("A folder, a zip, or the id of a built-in preset")} />
    <Shelf />
  </FormDialog>
);

const Seed = () => (
  <FormDialog
    title={t("Copy the built-in presets")}
    verb={t("Copy")}
    done={t("Done")}
    send={(field) => act("presets/seed", { scope: scopeOf(field("scope")) })}
  >
    <Shelf />
  </FormDialog>
);

const Uninstall = ({ of: { id, source } }: { of: PresetView }) => (
  <FormDialog
    title={`${t("Uninstall")}: ${id}`}
    verb={t("Uninstall")}
    done={t("Done")}
    send={(field) => act("presets/uninstall", { id, scope: scopeOf(source), confirmText: field("id") })}
  >
    <p class="hint">{t("This deletes the preset's folder, with any changes made in it.")}</p>
    <Field name="id" label={t("Type the preset's id")} />
  </FormDialog>
);

function Preset({ one, used }: { one: PresetView; used: number }) {
  const { id, version, source, effective, purpose, failures, compatibleBudgets, preset } = one;
  const aside = [
    !effective && <Badge of="shadowed" />,
    <Badge of={source} />,
    state.writable && source !== "builtin" && (
      <button
        type="button"
        class="plain"
        onClick={() => open(() => <Uninstall of={one} />)}
      >
        {t("Uninstall")}
      </button>
    ),
  ];
  return (
    <Card title={id} aside={aside}>
      <div class="pad">
        {failures.length > 0 ? <Notice tone="bad">{failures.map((text) => <p>{text}</p>)}</Notice> : purpose}
      </div>
      <Facts
        of={[
          [t("Version"), version],
          [
            t("Budgets"),
            compatibleBudgets.length > 0 && (
              <span class="flags">{compatibleBudgets.map((name) => <Badge of={name} />)}</span>
            ),
          ],
          [t("Actions"), Object.keys(preset?.actions ?? {}).join(", ")],
          [t("Panels"), preset?.workbench.panels.join(", ")],
          [t("Tasks"), effective && used > 0 && <a href={linkTo("tasks", "", { preset: id })}>{used}</a>],
        ]}
      />
    </Card>
  );
}

export function Presets({ overview: { tasks } }: { overview: Overview }) {
  const { value = [], refusal } = useLoaded("presets", source.presets);
  return (
    <div class="page">
      <Heading
        title={t("Presets")}
        about={t("Templates for kinds of task. The project's come before yours, and yours before the built-in ones.")}
      >
        {state.writable && (
          <button type="button" onClick={() => open(() => <Seed />)}>{t("Copy the built-in presets")}</button>
        )}
        {state.writable && (
          <button type="button" class="primary" onClick={() => open(() => <Install />)}>{t("Install a preset")}</button>
        )}
      </Heading>
      {refusal && <Refused refusal={refusal} />}
      <div class="tiles">
        {value.map((one) => (
          <Preset
            key={`${one.source} ${one.id}`}
            one={one}
            used={tasks.filter(({ preset }) => preset === one.id).length}
          />
        ))}
      </div>
    </div>
  );
}
