import type { Child } from "hono/jsx";
import { placeOf } from "../../../domain/checks/diagnostic.ts";
import { timeOf } from "../../../domain/dashboard/log.ts";
import { isShownMarkdown } from "../../../domain/dashboard/media.ts";
import type { Refusal } from "../../protocol.ts";
import { linkTo } from "../route.ts";
import { toast } from "../state.ts";
import { headingOf } from "../words/headings.ts";
import { type Tone, toneOf, word } from "../words/terms.ts";
import { language, t } from "../words/words.ts";
import { Icon, type IconName } from "./icons.tsx";

interface Holds {
  readonly children?: Child;
}

export const Badge = ({ of, tone = toneOf(of) }: { of: string; tone?: Tone }) => (
  <span class={`badge ${tone}`}>{word(of)}</span>
);

export const Mark = ({ of }: { of: string }) => <Icon name={toneOf(of)} tone={toneOf(of)} />;

export const Heading = ({ title, about, children }: Holds & { title: string; about?: string }) => (
  <header class="heading">
    <div>
      <h1>{title}</h1>
      {about && <p class="hint">{about}</p>}
    </div>
    <div class="actions">{children}</div>
  </header>
);

export const Card = ({ title, count, aside, children }: Holds & { title: string; count?: number; aside?: Child }) => (
  <section class="card">
    <header>
      <h2>{title}</h2>
      {count !== undefined && <span class="count">{String(count)}</span>}
      <div class="actions">{aside}</div>
    </header>
    {children}
  </section>
);

export const Notice = ({ tone, children }: Holds & { tone: Tone }) => (
  <div class={`notice ${tone}`}>
    <Icon name={tone} tone={tone} />
    <div>{children}</div>
  </div>
);

export const Command = ({ text }: { text: string }) => (
  <div class="command">
    <code>{text}</code>
    <button
      type="button"
      class="plain"
      aria-label={t("Copy")}
      onClick={() =>
        navigator.clipboard.writeText(text).then(() => toast(t("Copied")), (error) => toast(String(error)))}
    >
      <Icon name="copy" />
    </button>
  </div>
);

/** A way out, which is either a command or a sentence. */
export const Fix = ({ text }: { text: string }) =>
  /^(?:harness|git|printf) /.test(text) ? <Command text={text} /> : <p class="hint">{text}</p>;

export const Empty = (
  { icon, title, command, children }: Holds & { icon: IconName; title: string; command?: string },
) => (
  <div class="empty">
    <Icon name={icon} />
    <h2>{title}</h2>
    <p class="hint">{children}</p>
    {command && <Command text={command} />}
  </div>
);

export function Place({ file, line }: { file: string; line: number }) {
  const text = placeOf({ file, line });
  return isShownMarkdown(file)
    ? <a class="place" href={linkTo("docs", file)}>{text}</a>
    : <span class="place">{text}</span>;
}

interface Problem {
  readonly code?: string;
  readonly message: string;
  readonly fix: string;
  readonly file?: string;
  readonly line?: number;
}

/** A heading or a fix that neighbours share is said once. `headed` is for a list that has the heading above it. */
export const Problems = ({ of, headed = false }: { of: ReadonlyArray<Problem>; headed?: boolean }) => (
  <ul class="problems">
    {of.map(({ code = "", message, fix, file, line = 0 }, index) => (
      <li>
        {!headed && of[index - 1]?.code !== code && headingOf(code) && <strong>{headingOf(code)}</strong>}
        <p lang="en">{message}</p>
        {file && file !== "." && <Place file={file} line={line} />}
        {of[index + 1]?.fix !== fix && <Fix text={fix} />}
      </li>
    ))}
  </ul>
);

export const Refused = ({ refusal: { error, recovery, details } }: { refusal: Refusal }) => (
  <div role="alert">
    <Notice tone="bad">
      <strong>{error}</strong>
      {details ? <Problems of={details} /> : <Fix text={recovery} />}
    </Notice>
  </div>
);

export const Progress = ({ percent }: { percent: number }) => (
  <span class="progress" role="img" aria-label={`${percent}%`} title={`${percent}%`}>
    <span style={{ width: `${percent}%` }} />
  </span>
);

/** Pairs whose value is empty are left out. */
export const Facts = ({ of }: { of: ReadonlyArray<readonly [string, Child]> }) => (
  <dl class="facts">
    {of.filter(([, value]) => value).map(([name, value]) => (
      <div>
        <dt>{name}</dt>
        <dd>{value}</dd>
      </div>
    ))}
  </dl>
);

export const Figure = (
  { value, label, href, tone = "" }: { value: Child; label: string; href?: string; tone?: string },
) => (
  <a class="figure" href={href}>
    <strong class={tone}>{typeof value === "number" ? String(value) : value}</strong>
    <span class="hint">{label}</span>
  </a>
);

const UNITS = [["year", 525_600], ["month", 43_800], ["day", 1440], ["hour", 60], ["minute", 1]] as const;
const formats = new Map<string, Intl.RelativeTimeFormat>();

export function Ago({ at }: { at: string }) {
  const minutes = (timeOf(at) - Date.now()) / 60_000;
  // A date alone says nothing of hours.
  const least = at.includes(":") ? 1 : 1440;
  const [unit, size] = UNITS.find(([, size]) => Math.abs(minutes) >= size || size === least) ?? ["minute", 1];
  const format = formats.get(language()) ?? new Intl.RelativeTimeFormat(language(), { numeric: "auto" });
  formats.set(language(), format);
  if (Number.isNaN(minutes)) return <time>{at}</time>;
  return (
    <time title={at}>{Math.abs(minutes) < 1 ? t("just now") : format.format(Math.trunc(minutes / size), unit)}</time>
  );
}
