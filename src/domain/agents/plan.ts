// Installing and uninstalling an agent, as edits to a draft. All of it throws `Unreadable`.
import type { Draft } from "../changes/draft.ts";
import { ifReadable, unlessUnreadable } from "../errors.ts";
import { LOCAL_FOLDER } from "../project/layout.ts";
import { readJsonObject } from "../project/manifest.ts";
import { contentHash } from "../project/projections.ts";
import { AGENT_NAMES, type AgentName, AGENTS, SHARED_INSTRUCTIONS } from "./agents.ts";
import { isOurs, type Part } from "./part.ts";
import { type Ground, isInstalled, partsOf, standingOf } from "./parts.ts";

export interface Site extends Ground {
  readonly reader: Draft;
}

/** A part that was left as it is, and why. */
export interface Kept {
  readonly part: string;
  readonly file: string;
  readonly reason: string;
}

/**
 * Taking a part out also takes the containers that it leaves empty, and the file. Where the user had those before, as
 * in a file that was `{}`, this note gives them back.
 */
const noteOf = (file: string): string => `${LOCAL_FOLDER}/agents/${encodeURIComponent(file)}.note`;

const without = (parts: ReadonlyArray<Part>, text: string): string =>
  parts.reduce((left, part) => isOurs(part.standing(left)) ? part.remove(left) : left, text);

const byFile = (parts: ReadonlyArray<Part>) => Map.groupBy(parts, ({ file }) => file);

const keptAs = ({ name, file }: Part, reason: string): Kept => ({ part: name, file, reason });

const customAmong = (site: Site, parts: ReadonlyArray<Part>): Array<Kept> =>
  parts.filter((part) => standingOf(site, part) === "custom").map((part) => keptAs(part, "it is your own version"));

/** `force` replaces a skill that someone has edited. */
export function planInstall(site: Site, name: AgentName, force: boolean): Array<Kept> {
  const draft = site.reader;
  const all = partsOf(site, name);
  const isDue = (part: Part, text: string): boolean =>
    ({ current: false, missing: true, stale: true, custom: force && part.name === "skill" })[part.standing(text)];
  for (const [file, parts] of byFile(all)) {
    const before = draft.text(file);
    // Lines are added above one another, so a fault is looked for first where its line is still the user's.
    for (const part of parts) if (isDue(part, before ?? "")) part.add(before ?? "");
    const after = parts.reduce((text, part) => isDue(part, text) ? part.add(text) : text, before ?? "");
    if (after === before) continue;
    draft.write(file, after);
    if (before === undefined || parts.some((part) => isOurs(part.standing(before)))) continue;
    const left = without(parts, after);
    if (left !== before || left === "") draft.write(noteOf(file), JSON.stringify({ left: contentHash(left), before }));
  }
  return customAmong(site, all);
}

/** The files of an agent's parts or, if its settings cannot be read, all that it may share with another. */
function filesOf(site: Site, name: AgentName): Array<string> {
  const { skill, instructions } = AGENTS[name];
  return unlessUnreadable(
    () => partsOf(site, name).map(({ file }) => file),
    () => [skill, instructions, SHARED_INSTRUCTIONS].map(site.resolve),
  );
}

export function planUninstall(site: Site, name: AgentName): Array<Kept> {
  const draft = site.reader;
  const all = partsOf(site, name);
  const kept = customAmong(site, all);
  const others = AGENT_NAMES.filter((other) => other !== name && isInstalled(site, other))
    .map((other) => ({ other, files: filesOf(site, other) }));
  for (const [file, parts] of byFile(all.filter((part) => isOurs(standingOf(site, part))))) {
    // Settings are never kept, or two agents whose files are linked would each keep them for the other.
    const users = others.filter(({ files }) => files.includes(file)).map(({ other }) => other);
    if (users.length > 0 && parts.every((part) => ["skill", "instructions"].includes(part.name))) {
      kept.push(...parts.map((part) => keptAs(part, `still used by ${users.join(" and ")}`)));
      continue;
    }
    const left = without(parts, draft.text(file) ?? "");
    const note = ifReadable(() => readJsonObject(noteOf(file), draft.text(noteOf(file)) ?? "{}"));
    if (note?.left === contentHash(left) && typeof note.before === "string") draft.write(file, note.before);
    else if (left === "") draft.remove(file);
    else draft.write(file, left);
    draft.remove(noteOf(file));
  }
  return kept;
}
