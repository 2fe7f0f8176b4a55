import { Refused } from "../errors.ts";
import { suggest } from "../suggest.ts";
import type { Layout } from "./layout.ts";
import type { Project } from "./project.ts";
import type { Reader } from "./reader.ts";

export const CAPABILITIES = {
  "core": { needs: undefined, purpose: "Tasks, the ledger and the gate" },
  "module-parallel": { needs: "core", purpose: "Modules with separate owners" },
  "subagent-worker": { needs: "module-parallel", purpose: "Workers that commit in their own worktrees" },
  "adversarial-review": { needs: "core", purpose: "Independent review reports" },
  "long-running-task": { needs: "core", purpose: "Unattended work over many rounds" },
  "dashboard": { needs: "core", purpose: "An HTML view of the project" },
  "safe-adoption": { needs: "core", purpose: "Format gaps in an older project are warnings" },
} as const;

export type Capability = keyof typeof CAPABILITIES;
export const CAPABILITY_NAMES = Object.keys(CAPABILITIES) as ReadonlyArray<Capability>;
export const CAPABILITY_STATES = ["scaffolded", "configured", "verified"];

export const capabilityOf = (name: string): Capability | undefined =>
  name === "review-contract" ? "adversarial-review" : CAPABILITY_NAMES.find((known) => known === name);

export function capabilitiesNamed(typed: ReadonlyArray<string>): Array<Capability> | Refused {
  const names = typed.map((name) => name.trim().toLowerCase()).filter((name) => name !== "");
  const unknown = names.find((name) => capabilityOf(name) === undefined);
  if (unknown === undefined) return names.flatMap((name) => capabilityOf(name) ?? []);
  const [near] = suggest(unknown, CAPABILITY_NAMES, String);
  const hint = near ? `Did you mean ${near}?` : `The capabilities are ${CAPABILITY_NAMES.join(", ")}.`;
  return new Refused({ code: "capability-unknown", message: `"${unknown}" is no capability`, hint });
}

/** The capabilities and all that they need, in the usual order. */
export function withDependencies(names: ReadonlyArray<Capability>): Array<Capability> {
  const all = new Set<Capability>(["core", ...names]);
  for (const name of all) all.add(CAPABILITIES[name].needs ?? name);
  return CAPABILITY_NAMES.filter((name) => all.has(name));
}

/** The files that must exist once a capability is declared. Git keeps no empty folder, so none is demanded. */
export function filesRequiredBy(layout: Layout, name: Capability | undefined): Array<string> {
  if (name === "module-parallel") return [layout.moduleRegistry];
  return name === "long-running-task" && layout.longRunningTemplate ? [layout.longRunningTemplate] : [];
}

const tellingFiles = (layout: Layout, name: Capability): Array<string> => [
  ...filesRequiredBy(layout, name),
  ...name === "adversarial-review" || name === "long-running-task"
    ? [`${layout.standardsRoot}/${name}-standard.md`]
    : [],
];

export interface CapabilityStanding {
  readonly name: string;
  readonly state: string;
  /** The file that gives it away, if it is in use without being declared. */
  readonly detectedBy?: string;
  readonly missingDependency?: string;
}

/** The declared capabilities, then those that the project's files give away. */
export function capabilitiesOf({ layout, capabilities }: Project, reader: Reader): Array<CapabilityStanding> {
  const declared = new Set(capabilities.map(({ name }) => name));
  return [
    ...capabilities.map(({ name, state }) => {
      const known = capabilityOf(name);
      const needs = known && CAPABILITIES[known].needs;
      return { name, state, ...needs && !declared.has(needs) && { missingDependency: needs } };
    }),
    ...CAPABILITY_NAMES.filter((name) => !declared.has(name)).flatMap((name) => {
      const detectedBy = tellingFiles(layout, name).find((file) => reader.kind(file) !== undefined);
      return detectedBy === undefined ? [] : [{ name, state: "configured", detectedBy }];
    }),
  ];
}
