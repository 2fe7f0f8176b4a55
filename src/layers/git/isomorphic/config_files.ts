import ignore from "ignore";
import { parentOf } from "../../../domain/project/paths.ts";
import { withLf } from "../../../domain/text.ts";
import type { Environment } from "../backend.ts";
import { type Config, isOn } from "../config.ts";
import { readText, resolveFrom, withSlashes } from "../../files.ts";
import { headRef } from "../head.ts";
import type { Repository } from "../repository.ts";
import { notPlain } from "./refusal.ts";

const MAX_INCLUDE_DEPTH = 10;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", b: "\b", "\n": "" };

const home = (env: Environment): string => withSlashes(env.HOME ?? env.USERPROFILE ?? "");

export const expandHome = (path: string, env: Environment): string => path.replace(/^~(?=\/)/, () => home(env));

export const userFile = (name: string, env: Environment): string =>
  `${env.XDG_CONFIG_HOME || `${home(env)}/.config`}/git/${name}`;

/** Git's settings from every level. isomorphic-git reads only the repository's own file, and none of its includes. */
export function readConfig(repository: Repository | undefined, env: Environment): Config {
  const config = new Map<string, string>();
  const load = (file: string, depth = 0) => {
    if (depth > MAX_INCLUDE_DEPTH) throw new Error(`${file} includes itself`);
    for (const [key, value] of parse(readText(file) ?? "", file)) {
      config.set(key, value);
      const condition = /^includeif\.(.*)\.path$/.exec(key)?.[1];
      if (key === "include.path" || (condition && repository && holds(condition, file, repository, env))) {
        load(resolveFrom(parentOf(file), expandHome(value, env)), depth + 1);
      }
    }
  };

  if (!isOn(new Map(Object.entries(env)), "GIT_CONFIG_NOSYSTEM")) load(env.GIT_CONFIG_SYSTEM ?? "/etc/gitconfig");
  if (env.GIT_CONFIG_GLOBAL !== undefined) load(env.GIT_CONFIG_GLOBAL);
  else for (const file of [userFile("config", env), `${home(env)}/.gitconfig`]) load(file);
  if (repository !== undefined) load(`${repository.commonDir}/config`);
  for (let n = 0; n < Number(env.GIT_CONFIG_COUNT ?? 0); n++) {
    config.set(env[`GIT_CONFIG_KEY_${n}`]?.toLowerCase() ?? "", env[`GIT_CONFIG_VALUE_${n}`] ?? "");
  }
  return config;
}

function* parse(source: string, file: string): Generator<[key: string, value: string]> {
  const text = withLf(source);
  const section = String.raw`\[([\w.-]+)(?:[ \t]+"((?:[^"\\\n]|\\.)*)")?\]`;
  const variable = String.raw`([a-z][a-z\d-]*)[ \t]*(?:=((?:[^"\\\n#;]|\\[^]|"(?:[^"\\\n]|\\[^])*")*))?`;
  const token = new RegExp(String.raw`\s+|[#;].*|${section}|${variable}`, "iy");
  let prefix = "";
  while (token.lastIndex < text.length) {
    const match = token.exec(text);
    if (match === null) throw new Error(`${file} is not a valid Git config file`);
    const [, heading, subsection, name, value] = match;
    if (heading !== undefined) {
      prefix = heading.toLowerCase() + (subsection === undefined ? "" : `.${subsection.replace(/\\(.)/g, "$1")}`);
    } else if (name !== undefined) {
      yield [`${prefix}.${name.toLowerCase()}`, value === undefined ? "true" : unquote(value)];
    }
  }
}

const unquote = (value: string): string =>
  value.trim().replace(/\\([^])|"/g, (_, escaped?: string) => escaped === undefined ? "" : ESCAPES[escaped] ?? escaped);

/** Whether an `includeIf` applies. Its patterns are those of `.gitignore`. */
function holds(condition: string, file: string, repository: Repository, env: Environment): boolean {
  const [, kind, typed = ""] = /^([^:]*):(.*)$/.exec(condition) ?? [];
  const matches = (pattern: string, path: string) =>
    ignore({ ignorecase: kind === "gitdir/i", allowRelativePaths: true })
      .add(pattern.replace(/\/$/, "/**")).ignores(path.replace(/^\//, ""));
  if (kind === "hasconfig") throw notPlain(`the includeIf "hasconfig:" in ${file}`);
  if (kind === "onbranch") return matches(`/refs/heads/${typed}`, headRef(repository));
  if (kind !== "gitdir" && kind !== "gitdir/i") return false;
  const pattern = expandHome(typed, env).replace(/^\.(?=\/)/, () => parentOf(file));
  return matches(resolveFrom("**", pattern), repository.gitDir);
}
