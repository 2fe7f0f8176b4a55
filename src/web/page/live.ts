// Keeps the page in step with the project.
import { isWithin } from "../../domain/project/paths.ts";
import { currentRoute } from "./route.ts";
import { asRefusal, source } from "./source.ts";
import { mayWrite, redeem, rowOf, taskAnswered } from "./source_workbench.ts";
import { state, toast, update } from "./state.ts";

let reading: Promise<void> | undefined;
let outdated = false;

async function readOverview(): Promise<void> {
  do {
    outdated = false;
    await source.overview().then(
      (overview) => update({ overview, trouble: undefined }),
      (error) => update({ trouble: asRefusal(error) }),
    );
  } while (outdated);
  reading = undefined;
}

const hasSubject = (): boolean => currentRoute().subject !== "";

/** An open task is answered first, since the server reads it far sooner than it does the whole project. */
const HEAD_START = 120;

export function refresh(): Promise<void> {
  update({ version: state.version + 1 });
  outdated = true;
  const wait = hasSubject() ? HEAD_START : 0;
  return reading ??= new Promise((resolve) => setTimeout(resolve, wait)).then(taskAnswered).then(readOverview);
}

/** The rows of the tasks that were edited are shown before the whole project has been checked again. */
async function refreshRows(paths: ReadonlyArray<string>): Promise<void> {
  const edited = state.overview?.tasks.filter(({ folder }) => paths.some((path) => isWithin(path, folder))) ?? [];
  if (hasSubject() || edited.length === 0 || edited.length > 3) return;
  const rows = await Promise.all(edited.map(({ folder }) => rowOf(folder))).catch(() => []);
  const { overview } = state;
  const tasks = overview?.tasks.map((task) => rows.find(({ folder }) => folder === task.folder) ?? task) ?? [];
  update({ overview: overview && { ...overview, tasks } });
}

/** Takes the key out of the address before anything else sees it. */
async function signIn(): Promise<void> {
  const key = /^#key=(\w+)/.exec(location.hash)?.[1];
  if (key !== undefined) {
    history.replaceState(null, "", "#/");
    await redeem(key).catch((error) => toast(asRefusal(error).error));
  }
  update({ writable: await mayWrite().catch(() => false) });
}

/** A hidden tab lets its connection go, because a browser has only six for one server. */
function listen(): void {
  let events: EventSource | undefined;
  const follow = (): void => {
    events?.close();
    if (document.hidden) return;
    events = new EventSource("api/events");
    events.onmessage = ({ data }) => void refreshRows(JSON.parse(data)).then(refresh);
    events.onerror = () => update({ connected: false });
    events.onopen = () => {
      if (state.connected) return;
      update({ connected: true });
      signIn().then(refresh);
    };
  };
  follow();
  document.addEventListener("visibilitychange", follow);
  addEventListener("focus", () => void refresh());
}

export async function connect(): Promise<void> {
  if (source.live) {
    listen();
    addEventListener("hashchange", () => location.hash.startsWith("#key=") && signIn());
    await signIn();
  }
  await (reading ??= readOverview());
}
