// Keeps the page in step with the project.
import { asRefusal, source } from "./source.ts";
import { mayWrite, redeem } from "./source_workbench.ts";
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

/** An open task asks first, since the server reads it far sooner than it does the whole project. */
const HEAD_START = 120;

export function refresh(): Promise<void> {
  update({ version: state.version + 1 });
  outdated = true;
  const wait = /^#\/\w+\/./.test(location.hash) ? HEAD_START : 0;
  return reading ??= new Promise((resolve) => setTimeout(resolve, wait)).then(readOverview);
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
    events.onmessage = () => void refresh();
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
