import { GO_KEYS } from "../keyboard.ts";
import { remember } from "../remembered.ts";
import { currentRoute, linkTo } from "../route.ts";
import { source } from "../source.ts";
import { state, update } from "../state.ts";
import { word } from "../words/terms.ts";
import { language, t } from "../words/words.ts";
import { Ago, Facts } from "./basics.tsx";
import { Dialog, open } from "./dialog.tsx";
import { Icon, type IconName } from "./icons.tsx";
import { inQueue } from "./task_rows.tsx";

function sections(): ReadonlyArray<readonly [view: string, icon: IconName, name: string, count?: number]> {
  const { tasks = [], failures = [], warnings = [] } = state.overview ?? {};
  const archived = tasks.filter(({ tombstone }) => tombstone !== null).length;
  return [
    ["", "inbox", t("Needs me")],
    ["review", "eye", t("Review"), inQueue(tasks, "review").length],
    ["tasks", "list", t("Tasks"), tasks.length - archived],
    ["modules", "box", t("Modules")],
    ["checks", "shield", t("Checks"), failures.length + warnings.length],
    ["lessons", "bulb", t("Lessons"), inQueue(tasks, "lessons").length],
    ["adoption", "steps", t("Adoption")],
    ["presets", "layers", t("Presets")],
    ["archive", "archive", t("Archive"), archived],
  ];
}

const Shortcuts = () => (
  <Dialog title={t("Keyboard shortcuts")}>
    <Facts
      of={[
        [t("Next or previous item"), <kbd>j k</kbd>],
        [t("Search"), <kbd>/</kbd>],
        [t("Confirm"), <kbd>c</kbd>],
        [t("Request changes"), <kbd>r</kbd>],
        [t("Add a finding"), <kbd>f</kbd>],
        [t("Next in the queue"), <kbd>n</kbd>],
        ...Object.entries(GO_KEYS).map(([key, to]) =>
          [sections().find(([view]) => view === to)?.[2] ?? "", <kbd>g {key}</kbd>] as const
        ),
      ]}
    />
    <form method="dialog" class="actions">
      <button type="submit">{t("Close")}</button>
    </form>
  </Dialog>
);

function choose(setting: "theme" | "language", value: string): void {
  remember(setting, value);
  update({ [setting]: value });
}

const NEXT_THEME: Readonly<Record<string, string>> = { system: "light", light: "dark", dark: "system" };

export function Sidebar() {
  const { overview, theme } = state;
  const here = currentRoute().view;
  const chinese = language() === "zh-CN";
  return (
    <header class="sidebar">
      <div class="brand">
        <Icon name="shield" />
        <strong>{overview?.name ?? "harness"}</strong>
      </div>
      <nav aria-label={t("Views")}>
        {sections().map(([view, icon, name, count]) => (
          <a href={linkTo(view)} aria-current={view === here ? "page" : "false"}>
            <Icon name={icon} />
            <span>{name}</span>
            {count
              ? <span class={view === "checks" && overview?.verdict === "fail" ? "count bad" : "count"}>{count}</span>
              : null}
          </a>
        ))}
      </nav>
      <div class="provenance hint">
        {overview && (
          <p>
            <span class={source.live && state.connected ? "dot good" : "dot"} />
            {source.live ? t("Live") : (
              <span>
                {t("Read-only snapshot")} · <Ago at={overview.at} />
              </span>
            )}
          </p>
        )}
        {overview?.head.sha && <code>{overview.head.branch} {overview.head.sha.slice(0, 7)}</code>}
      </div>
      <div class="settings">
        <button
          type="button"
          class="plain"
          title={t("Theme")}
          onClick={() => choose("theme", NEXT_THEME[theme] ?? "system")}
        >
          {word(theme)}
        </button>
        <button type="button" class="plain" onClick={() => choose("language", chinese ? "en-US" : "zh-CN")}>
          {chinese ? "English" : "中文"}
        </button>
        <button
          type="button"
          class="plain wide"
          data-key="?"
          aria-label={t("Keyboard shortcuts")}
          onClick={() => open(() => <Shortcuts />)}
        >
          ?
        </button>
      </div>
    </header>
  );
}
