// What the whole page shares. Any change to it draws the page again.
import { useEffect, useState } from "hono/jsx/dom";
import type { Overview } from "../../app/dashboard/overview.ts";
import type { Refusal } from "../protocol.ts";
import { recall } from "./remembered.ts";
import { asRefusal } from "./source.ts";

export interface State {
  overview: Overview | undefined;
  /** Why the project could not be read just now. The last overview stays in view. */
  trouble: Refusal | undefined;
  /** Rises whenever files may have changed. */
  version: number;
  writable: boolean;
  connected: boolean;
  language: string | null;
  theme: string;
  toast: string;
  /** Draws the open dialog. */
  dialog: (() => unknown) | undefined;
}

export const state: State = {
  overview: undefined,
  trouble: undefined,
  version: 0,
  writable: false,
  connected: true,
  language: recall("language"),
  theme: recall("theme") ?? "system",
  toast: "",
  dialog: undefined,
};

let redraw = (): void => {};

export function update(change: Partial<State>): void {
  Object.assign(state, change);
  redraw();
}

/** For the root component. */
export function useSharedState(): void {
  const [, setTurn] = useState(0);
  redraw = () => setTurn((turn) => turn + 1);
}

export function toast(text: string): void {
  update({ toast: text });
  setTimeout(() => state.toast === text && update({ toast: "" }), 6000);
}

export interface Loaded<A> {
  readonly value?: A;
  readonly refusal?: Refusal;
}

/** Loads what `key` names, and again when files change. Meanwhile the last answer for that key stays. */
export function useLoaded<A>(key: string, load: () => Promise<A>): Loaded<A> {
  const [answer, setAnswer] = useState<Loaded<A> & { key?: string }>({});
  useEffect(() => {
    let wanted = true;
    load().then((value) => ({ value }), (error) => ({ refusal: asRefusal(error) }))
      .then((loaded) => wanted && setAnswer({ key, ...loaded }));
    return () => void (wanted = false);
  }, [key, state.version]);
  return answer.key === key ? answer : {};
}
