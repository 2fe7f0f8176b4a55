import ignore, { type Ignore } from "ignore";
import { isWithin, joinPath } from "../../../domain/project/paths.ts";
import { type Environment, Mode } from "../backend.ts";
import { encode } from "../bytes.ts";
import { type Config, isOn } from "../config.ts";
import { exists, readText, resolveFrom, withSlashes } from "../../files.ts";
import type { Repository } from "../repository.ts";
import { expandHome, userFile } from "./config_files.ts";

/** One ignore file's rules, and the folder they are relative to, with its `/`. */
interface Rules {
  readonly base: string;
  readonly patterns: Ignore;
}

/** The files on disk, as Git sees them. isomorphic-git knows neither the global excludes nor `core.fileMode`. */
export class WorkTree {
  readonly #repository: Repository;
  readonly #config: Config;
  readonly #env: Environment;

  constructor(repository: Repository, config: Config, env: Environment) {
    this.#repository = repository;
    this.#config = config;
    this.#env = env;
  }

  /** Unignored files under `paths`, and repositories, which end in `/`. */
  unignored(paths: ReadonlyArray<string>): Array<string> {
    const { top, commonDir } = this.#repository;
    const found: Array<string> = [];
    const visit = (folder: string, outer: ReadonlyArray<Rules>) => {
      const base = folder && `${folder}/`;
      const rules = [...this.#rulesIn(`${top}/${base}.gitignore`, base), ...outer];
      for (const { name, isDirectory, isFile, isSymlink } of Deno.readDirSync(`${top}/${folder}`)) {
        const path = joinPath(folder, name);
        if (name === ".git" || !paths.some((wanted) => isWithin(path, wanted) || isWithin(wanted, path))) continue;
        if (isIgnored(rules, isDirectory ? `${path}/` : path)) continue;
        if (isFile || isSymlink) found.push(path);
        else if (isDirectory && exists(`${top}/${path}/.git`)) found.push(`${path}/`);
        else if (isDirectory) visit(path, rules.map((each) => this.#admitting(each, `${path}/`)));
      }
    };
    const global = expandHome(this.#config.get("core.excludesfile") ?? userFile("ignore", this.#env), this.#env);
    visit("", [`${commonDir}/info/exclude`, resolveFrom(top, global)].flatMap((file) => this.#rulesIn(file, "")));
    return found.filter((path) => paths.some((wanted) => isWithin(path, wanted)));
  }

  /** The mode that `git add` would record, given the one that is `staged`. */
  modeOf(info: Deno.FileInfo, staged: string | undefined): string {
    if (info.isSymlink || (staged === Mode.link && !isOn(this.#config, "core.symlinks", true))) return Mode.link;
    const executable = isOn(this.#config, "core.filemode", true)
      ? (info.mode ?? 0) & 0o100
      : staged === Mode.executable;
    return executable ? Mode.executable : Mode.file;
  }

  contentOf(path: string, info: Deno.FileInfo): Uint8Array {
    const file = `${this.#repository.top}/${path}`;
    return info.isSymlink ? encode(withSlashes(Deno.readLinkSync(file))) : Deno.readFileSync(file);
  }

  #rulesIn(file: string, base: string): Array<Rules> {
    const text = readText(file);
    return text === undefined ? [] : [{ base, patterns: this.#noPatterns().add(text) }];
  }

  /** Where closer rules have let a folder back in, these must stop ignoring its files on the folder's account. */
  #admitting(rules: Rules, folder: string): Rules {
    const relative = folder.slice(rules.base.length);
    if (!rules.patterns.ignores(relative)) return rules;
    const exception = `!/${relative.replace(/[\\*?[\]]/g, "\\$&")}`;
    return { ...rules, patterns: this.#noPatterns().add(rules.patterns).add(exception) };
  }

  #noPatterns(): Ignore {
    return ignore({ ignorecase: isOn(this.#config, "core.ignorecase"), allowRelativePaths: true });
  }
}

/** The closest file that has something to say decides. */
function isIgnored(rules: ReadonlyArray<Rules>, path: string): boolean {
  for (const { base, patterns } of rules) {
    const { ignored, unignored } = patterns.test(path.slice(base.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}
