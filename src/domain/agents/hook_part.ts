// One of our hooks in an agent's settings.
import { asText } from "../objects.ts";
import { type AgentName, AGENTS, type Hook, runsHook } from "./agents.ts";
import { itemsOf, JsonFile, member, type Node } from "./json_file.ts";
import type { Part } from "./part.ts";

const commandIn = (handler: Node): string => asText(member(handler, "command")?.value);

export function hookPart(name: AgentName, hook: Hook, file: string): Part {
  const { events, flat, timeout, comments } = AGENTS[name];
  const event = events[hook];
  const command = `harness hook ${hook} --agent ${name}`;
  const entry = flat ? { command, timeout } : { hooks: [{ type: "command", command, timeout }] };

  function read(text: string) {
    const json = new JsonFile(file, text, comments);
    const hooks = json.typed(json.root, "hooks", "object");
    const list = json.typed(hooks, event, "array");
    const handlers = itemsOf(list).flatMap((item) => flat ? [item] : itemsOf(member(item, "hooks")))
      .filter((handler) => runsHook(commandIn(handler), hook));
    const ours = handlers.find((handler) => /^harness hook [\w-]+(?: --agent \w+)?$/.test(commandIn(handler)));
    return { json, hooks, list, handlers, ours };
  }

  function add(text: string): string {
    const { json, hooks, list, ours } = read(text);
    const outdated = member(ours, "command");
    if (outdated) return json.replace(outdated, command);
    if (flat && !member(json.root, "version")) return add(json.append(json.root, 1, "version"));
    if (list) return json.append(list, entry);
    return hooks ? json.append(hooks, [entry], event) : json.append(json.root, { [event]: [entry] }, "hooks");
  }

  function remove(text: string): string {
    const { json, ours } = read(text);
    if (ours?.parent === undefined) return text;
    const group = !flat && json.holdsOnly(ours.parent, ours) ? ours.parent.parent?.parent : undefined;
    const left = remove(json.remove(group ?? ours));
    return flat && /^\s*\{\s*"version":\s*1\s*\}\s*$/.test(left) ? "" : left;
  }

  return {
    name: `${hook} hook`,
    file,
    standing(text) {
      const { handlers, ours } = read(text);
      if (ours) return commandIn(ours) === command ? "current" : "stale";
      return handlers.length > 0 ? "custom" : "missing";
    },
    add,
    remove,
  };
}
