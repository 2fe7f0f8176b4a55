import type { Locale } from "../project/project.ts";
import { enUS } from "./en_us.ts";
import { zhCN } from "./zh_cn.ts";

export type TemplateName = keyof typeof enUS;

const TEMPLATES: Readonly<Record<Locale, Readonly<Record<TemplateName, string>>>> = { "en-US": enUS, "zh-CN": zhCN };

/** A text with each `{{name}}` filled in. The values are Markdown, and are not looked into. */
export const fill = (text: string, values: Readonly<Record<string, string>>): string =>
  text.replace(/\{\{(\w+)\}\}/g, (whole: string, key: string) => values[key] ?? whole);

export const render = (locale: Locale, name: TemplateName, values: Readonly<Record<string, string>> = {}): string =>
  fill(TEMPLATES[locale][name], values);
