// Which parts an agent needs in one project, and in which files.
import { ifReadable, unlessUnreadable } from "../errors.ts";
import type { Reader } from "../project/reader.ts";
import { type AgentName, AGENTS, SHARED_INSTRUCTIONS } from "./agents.ts";
import { hookPart } from "./hook_part.ts";
import { JsonFile, member, valueOf } from "./json_file.ts";
import { jsonMcpPart, tomlMcpPart } from "./mcp_part.ts";
import type { Part } from "./part.ts";
import { instructionsPart, skillPart } from "./text_parts.ts";

export interface Ground {
  readonly reader: Reader;
  /** Where a path leads, if links take it to another place in the project. */
  readonly resolve: (path: string) => string;
}

/** The file that an agent starts from. Gemini's settings can name others in place of its own. */
function ownInstructions({ reader, resolve }: Ground, name: AgentName): string {
  const { instructions, hooks, comments } = AGENTS[name];
  if (name !== "gemini") return instructions;
  const { root } = new JsonFile(resolve(hooks), reader.text(resolve(hooks)) ?? "", comments);
  const named = [valueOf(member(member(root, "context"), "fileName"))].flat().filter((one) => typeof one === "string");
  return named.find((one) => one === SHARED_INSTRUCTIONS) ?? named.find((one) => /^[\w.-]+\.md$/.test(one)) ??
    instructions;
}

/** The files in which an agent would find our block. The first is where it belongs. */
function instructionFiles(ground: Ground, name: AgentName): Array<string> {
  const own = ground.resolve(ownInstructions(ground, name));
  const imports = /(?:^|\s)@(?:\.\/)?AGENTS\.md(?!\S)/.test(ground.reader.text(own) ?? "");
  return [...new Set([...imports ? [ground.resolve(SHARED_INSTRUCTIONS)] : [], own])];
}

/** The parts that are one agent's alone. */
function settingsOf({ resolve }: Ground, name: AgentName): Array<Part> {
  const { hooks, mcp, comments } = AGENTS[name];
  return [
    hookPart(name, "session-start", resolve(hooks)),
    hookPart(name, "stop", resolve(hooks)),
    mcp.endsWith(".toml") ? tomlMcpPart(resolve(mcp)) : jsonMcpPart(resolve(mcp), comments),
  ];
}

export const standingOf = ({ reader }: Ground, part: Part) => part.standing(reader.text(part.file) ?? "");

/** Throws `Unreadable`. */
export function partsOf(ground: Ground, name: AgentName): Array<Part> {
  const blocks = instructionFiles(ground, name).map(instructionsPart);
  const present = blocks.filter((part) => standingOf(ground, part) !== "missing");
  return [
    skillPart(ground.resolve(AGENTS[name].skill)),
    ...present.length > 0 ? present : blocks.slice(0, 1),
    ...settingsOf(ground, name),
  ];
}

/** Whether an agent's settings hold any of ours. Where they cannot be parsed, a mention is enough. */
export const isInstalled = (ground: Ground, name: AgentName): boolean =>
  settingsOf(ground, name).some((part) =>
    unlessUnreadable(
      () => standingOf(ground, part) !== "missing",
      () => /harness hook /.test(ifReadable(() => ground.reader.text(part.file)) ?? ""),
    )
  );
