import { state } from "../state.ts";
import { CHINESE } from "./chinese.ts";

export const language = (): string => (state.language ?? state.overview?.locale) === "zh-CN" ? "zh-CN" : "en-US";

/** A sentence in the reader's language. Only one that has a translation passes the type check. */
export const t = (english: keyof typeof CHINESE, ...values: ReadonlyArray<string | number>): string =>
  (language() === "zh-CN" ? CHINESE[english] : english).replace(/\{(\d)\}/g, (_, index) => String(values[index]));
