// What a preset's placeholders and dotted paths stand for.
import * as Predicate from "effect/Predicate";
import { asText } from "../objects.ts";
import { cutoverGaps, sessionFacts } from "./bundle.ts";
import type { Named, Preset, ValueSource } from "./preset.ts";

export type Values = Named<unknown>;

export const valueAt = (root: Values, path: string): unknown =>
  path.split(".").reduce<unknown>(
    (value, key) =>
      typeof value === "object" && value !== null && Object.hasOwn(value, key) ? (value as Values)[key] : undefined,
    root,
  );

/** Fills each `{{name}}` or `{{a.b}}`. An unknown name gives no text, and what is filled in is not looked into. */
export const fill = (template: string, values: Values, escape = (text: string): string => text): string =>
  template.replace(/\{\{\s*([\w.-]+)\s*\}\}/g, (_, path: string) => escape(asText(valueAt(values, path))));

export const resolveSource = (source: ValueSource, root: Values): unknown =>
  (source.from === "" ? source.value ?? source.default : valueAt(root, source.from)) ?? "";

/** The input that is the record of a migration, if there is one. */
export const sessionAmong = (inputs: Values): Values | undefined =>
  Object.values(inputs).filter(Predicate.isObject).find(({ operation }) => operation === "migrate-run");

export function computedFrom({ task }: Preset, inputs: Values): Values {
  const session = sessionAmong(inputs);
  if (session === undefined) return {};
  const facts = sessionFacts(session);
  const { strictDeferred, warnings, taskActions, legacyResiduals } = facts;
  const isComplete = cutoverGaps(facts).length === 0;
  return {
    migrationTargetLevel: task.migrationTargetLevel,
    migrationAchievedLevel: `migration-${strictDeferred ? "deferred" : isComplete ? "full-cutover" : "baseline"}`,
    strictDeferred: strictDeferred ? "yes" : "no",
    fullCutoverClaimAllowed: isComplete ? "yes" : "no",
    warnings,
    taskActions,
    legacyResiduals,
    generatedAt: asText(session.generatedAt),
  };
}

/** What a preset is told about the task that it is used for. */
export interface Occasion {
  readonly preset: Preset;
  readonly source: string;
  readonly inputs: Values;
  readonly task: { readonly id: string; readonly title: string; readonly moduleKey: string };
  readonly paths: Named<string>;
}

/** The names that templates may use, but for `evidenceBundle`. */
export function valuesFor({ preset, source, inputs, task, paths }: Occasion): Values {
  const { id, version, task: { kind } } = preset;
  const computed = computedFrom(preset, inputs);
  const root = { inputs, computed, preset: { id, version, source }, task: { ...task, kind }, paths };
  const mapped = Object.entries(preset.templateValues).map(([name, source]) => [name, resolveSource(source, root)]);
  return { preset: id, presetVersion: version, kind, paths, ...computed, ...Object.fromEntries(mapped) };
}
