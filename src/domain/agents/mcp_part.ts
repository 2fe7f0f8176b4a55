// Our MCP server in an agent's settings, which are JSON or TOML.
import { TomlTable } from "../toml_table.ts";
import { withoutParagraph, withParagraph } from "./block.ts";
import { JsonFile, member, valueOf } from "./json_file.ts";
import type { Part } from "./part.ts";

const NAME = "MCP server";
const SERVER = { command: "harness", args: ["mcp"] };

const TAKEN = ['Another MCP server is called "harness"', "Rename or delete that entry."] as const;

/** Whether a server's command and arguments start ours, in any way. */
const startsOurs = (words: ReadonlyArray<unknown>): boolean => /\bharness\S* mcp(?: |$)/.test(words.flat().join(" "));

export function jsonMcpPart(file: string, comments: boolean): Part {
  function read(text: string) {
    const json = new JsonFile(file, text, comments);
    const servers = json.typed(json.root, "mcpServers", "object");
    return { json, servers, server: member(servers, "harness") };
  }
  return {
    name: NAME,
    file,
    standing(text) {
      const { server } = read(text);
      if (server === undefined) return "missing";
      const words = [valueOf(member(server, "command")), valueOf(member(server, "args"))];
      const isExact = server.children?.length === 2 && JSON.stringify(words) === JSON.stringify(Object.values(SERVER));
      return isExact ? "current" : startsOurs(words) ? "custom" : "missing";
    },
    add(text) {
      const { json, servers, server } = read(text);
      if (server) throw json.error(server.offset, ...TAKEN);
      return servers
        ? json.append(servers, SERVER, "harness")
        : json.append(json.root, { harness: SERVER }, "mcpServers");
    },
    remove(text) {
      const { json, server } = read(text);
      return server ? json.remove(server) : text;
    },
  };
}

const TABLE = '[mcp_servers.harness]\ncommand = "harness"\nargs = ["mcp"]';
const WRITTEN_TABLE = /(?<=^\uFEFF?)\[mcp_servers\.harness\]\s+command = "harness"\s+args = \["mcp"\]$/m;

export function tomlMcpPart(file: string): Part {
  function read(text: string) {
    const top = TomlTable.parse(file, text);
    const servers = top.table("mcp_servers");
    return { top, servers, server: servers?.table("harness") };
  }
  return {
    name: NAME,
    file,
    standing(text) {
      const { server } = read(text);
      if (server === undefined) return "missing";
      if (server.keys.length === 2 && WRITTEN_TABLE.test(text)) return "current";
      return startsOurs([server.text("command"), server.list("args")]) ? "custom" : "missing";
    },
    add(text) {
      const { top, servers, server } = read(text);
      if (servers && server) throw servers.error("harness", ...TAKEN);
      const added = withParagraph(text, TABLE);
      try {
        read(added);
      } catch {
        throw top.error(
          "mcp_servers",
          "An inline table cannot be added to",
          "Write each server as [mcp_servers.NAME].",
        );
      }
      return added;
    },
    remove(text) {
      const found = WRITTEN_TABLE.exec(text);
      return found ? withoutParagraph(text, { start: found.index, end: found.index + found[0].length }) : text;
    },
  };
}
