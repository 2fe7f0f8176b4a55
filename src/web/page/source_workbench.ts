import type { TaskView } from "../../app/dashboard/task.ts";
import type { TaskRow } from "../../domain/dashboard/overview.ts";
import { TOKEN_HEADER } from "../protocol.ts";
import type { ActionName, BodyOf } from "../server/actions.ts";
import { recall, remember } from "./remembered.ts";
import type { Source } from "./source.ts";

// Storage belongs to one port, where a cookie would go to every server on this machine.
let token = recall("token") ?? "";

/** Rejects with the server's `Refusal`. */
async function call<A>(path: string, body?: object, signal?: AbortSignal): Promise<A> {
  const post = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(`api/${path}`, { ...post, signal, headers: { [TOKEN_HEADER]: token } });
  return response.ok ? response.json() : Promise.reject(await response.json());
}

const get = <A>(path: string, query: Record<string, string>, signal?: AbortSignal): Promise<A> =>
  call(`${path}?${new URLSearchParams(query)}`, undefined, signal);

let overviews = 0;
let lastTask: Promise<TaskView> | undefined;
let searching: AbortController | undefined;

export const workbenchSource: Source = {
  live: true,
  overview: () => call(overviews++ === 0 ? "overview/first" : "overview"),
  presets: () => call("presets"),
  task: (id) => lastTask = get("task", { id }),
  document: (path) => get("document", { path }),
  transcript: (_, run) => get("transcript", { run }),
  fileUrl: (path) => Promise.resolve(`file?${new URLSearchParams({ path })}`),
  search: (q) => {
    searching?.abort();
    searching = new AbortController();
    return get("search", { q }, searching.signal);
  },
};

export const taskAnswered = (): Promise<unknown> => Promise.allSettled([lastTask]);

export const rowOf = (id: string): Promise<TaskRow> => get("row", { id });

export const act = <Name extends ActionName>(name: Name, body: BodyOf<Name>): Promise<unknown> => call(name, body);

/** Exchanges the key of a one-time link. */
export async function redeem(key: string): Promise<void> {
  ({ token } = await call<{ token: string }>("session", { key }));
  remember("token", token);
}

export const mayWrite = async (): Promise<boolean> =>
  (await call<{ writableActions: Array<string> }>("runtime")).writableActions.length > 0;
