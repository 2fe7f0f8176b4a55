import type { Overview } from "../../../app/dashboard/overview.ts";
import { imageTypeOf, isShownMarkdown } from "../../../domain/dashboard/media.ts";
import { baseName, isWithin } from "../../../domain/project/paths.ts";
import { Heading } from "../parts/basics.tsx";
import { Document } from "../parts/markdown.tsx";
import { currentRoute, linkTo, linkWith } from "../route.ts";
import { source } from "../source.ts";
import { useLoaded } from "../state.ts";
import { t } from "../words/words.ts";

const showsSource = (): boolean => currentRoute().query.has("source");

export const SourceSwitch = () => (
  <div class="switch">
    <a href={linkWith({ source: "" })} aria-current={String(!showsSource())}>{t("Rendered")}</a>
    <a href={linkWith({ source: "1" })} aria-current={String(showsSource())}>{t("Source")}</a>
  </div>
);

function Attachment({ path }: { path: string }) {
  const { value: url } = useLoaded(path, () => source.fileUrl(path));
  return (
    <div class="prose">
      {url === null && <p class="hint">{t("{0} is not among the documents here.", path)}</p>}
      {url &&
        (imageTypeOf(path)
          ? <img src={url} alt={path} />
          : <a href={url} download={baseName(path)}>{t("Download")}</a>)}
    </div>
  );
}

const isText = (path: string): boolean => /\.(?:md|txt|log|jsonl?|ya?ml|toml|csv|diff|patch|html?|xml)$/i.test(path);

export const FileView = ({ path }: { path: string }) => (
  <div>
    {isText(path) ? <Document path={path} raw={showsSource() || !isShownMarkdown(path)} /> : <Attachment path={path} />}
  </div>
);

export function DocumentPage({ path, overview }: { path: string; overview: Overview }) {
  const task = overview.tasks.findLast(({ folder }) => isWithin(path, folder));
  return (
    <div class="page">
      <Heading title={baseName(path)} about={path}>
        {task && <a class="button" href={linkTo("tasks", task.id)}>{t("Open its task")}</a>}
        <SourceSwitch />
      </Heading>
      <div class="card">
        <FileView path={path} />
      </div>
    </div>
  );
}
