import type { Overview } from "../../app/dashboard/overview.ts";
import { Notice, Refused } from "./parts/basics.tsx";
import { Sidebar } from "./parts/sidebar.tsx";
import { currentRoute } from "./route.ts";
import { source } from "./source.ts";
import { state, useSharedState } from "./state.ts";
import { Adoption } from "./views/adoption.tsx";
import { Archive } from "./views/archive.tsx";
import { Checks } from "./views/checks.tsx";
import { DocumentPage } from "./views/document.tsx";
import { Home } from "./views/home.tsx";
import { Lessons } from "./views/lessons.tsx";
import { Modules } from "./views/modules.tsx";
import { Presets } from "./views/presets.tsx";
import { Review, ReviewQueue } from "./views/review.tsx";
import { TaskPage } from "./views/task.tsx";
import { Tasks } from "./views/tasks.tsx";
import { language, t } from "./words/words.ts";

function viewOf(overview: Overview) {
  const { view, subject } = currentRoute();
  switch (view) {
    case "tasks":
      return subject ? <TaskPage key={subject} id={subject} /> : <Tasks overview={overview} />;
    case "review":
      return subject ? <Review key={subject} id={subject} overview={overview} /> : <ReviewQueue overview={overview} />;
    case "modules":
      return <Modules overview={overview} chosen={subject} />;
    case "checks":
      return <Checks overview={overview} />;
    case "lessons":
      return <Lessons overview={overview} />;
    case "adoption":
      return <Adoption overview={overview} />;
    case "presets":
      return <Presets overview={overview} />;
    case "archive":
      return <Archive overview={overview} />;
    case "docs":
      return <DocumentPage key={subject} path={subject} overview={overview} />;
    default:
      return <Home overview={overview} />;
  }
}

export function App() {
  useSharedState();
  const { overview, trouble, connected, writable, dialog } = state;
  document.documentElement.lang = language();
  document.documentElement.dataset.theme = state.theme;
  document.title = overview === undefined ? "harness" : `${overview.name} · harness`;
  return (
    <div class="frame">
      <Sidebar />
      <main>
        <div class="banners">
          {!connected && <Notice tone="warn">{t("The workbench has stopped. This is what it last showed.")}</Notice>}
          {connected && trouble && <Refused refusal={trouble} />}
          {source.live && connected && overview && !writable && (
            <Notice tone="info">
              {t("This page can only read. To decide here, run harness dev in your own terminal and open its link.")}
            </Notice>
          )}
        </div>
        <div>{overview && viewOf(overview)}</div>
      </main>
      <div>{dialog?.()}</div>
      <div class="toast" role="status">{state.toast}</div>
    </div>
  );
}
