import ignore, { type Ignore } from "ignore";
import { hashBlob } from "isomorphic-git";
import { isWithin, joinPath, parentOf } from "../../../domain/project/paths.ts";
import { type Entry, type Environment, Mode } from "../backend.ts";
import { encode } from "../bytes.ts";
import { type Config, isOn } from "../config.ts";
import { exists, lstat, readText, resolveFrom, withSlashes } from "../../files.ts";
import type { Repository } from "../repository.ts";
import { expandHome, userFile } from "./config_files.ts";
import { type Index, type IndexEntry, isUntouched } from "./index_file.ts";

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

  /** Unignored files under `paths`, and repositories, which end in `/`. Nothing hides a `tracked` file. */
  unignored(paths: ReadonlyArray<string>, tracked: ReadonlySet<string> = new Set()): Array<string> {
    const trackedFolders = new Set([...tracked].map(parentOf));
    for (const folder of trackedFolders) trackedFolders.add(parentOf(folder));
    const { top } = this.#repository;
    const found: Array<string> = [];
    const visit = (folder: string, outer: ReadonlyArray<Rules>, inIgnored = false) => {
      const base = folder && `${folder}/`;
      const rules = [...this.#rulesIn(`${top}/${base}.gitignore`, base), ...outer];
      for (const { name, isDirectory, isFile, isSymlink } of Deno.readDirSync(`${top}/${folder}`)) {
        const path = joinPath(folder, name);
        if (name === ".git" || !paths.some((wanted) => isWithin(path, wanted) || isWithin(wanted, path))) continue;
        if (isDirectory && trackedFolders.has(path)) {
          const ignored = inIgnored || isIgnored(rules, `${path}/`);
          visit(path, rules.map((each) => this.#admitting(each, `${path}/`)), ignored);
          continue;
        }
        const isTracked = !isDirectory && tracked.has(path);
        if (!isTracked && (inIgnored || isIgnored(rules, isDirectory ? `${path}/` : path))) continue;
        if (isFile || isSymlink) found.push(path);
        else if (isDirectory && exists(`${top}/${path}/.git`)) found.push(`${path}/`);
        else if (isDirectory) visit(path, rules.map((each) => this.#admitting(each, `${path}/`)));
      }
    };
    visit("", this.#outermostRules());
    return found.filter((path) => paths.some((wanted) => isWithin(path, wanted)));
  }

  /** Those of these files that are ignored, going by the `.gitignore` files below `tree`. */
  ignored(paths: ReadonlyArray<string>, tree: string): Array<string> {
    const known = new Map<string, ReadonlyArray<Rules> | undefined>();
    /** `undefined` for a folder that is ignored whole. */
    const rulesOf = (folder: string): ReadonlyArray<Rules> | undefined =>
      known.getOrInsertComputed(folder, () => {
        if (folder === "") return [...this.#rulesIn(`${tree}/.gitignore`, ""), ...this.#outermostRules()];
        const [outer, base] = [rulesOf(parentOf(folder)), `${folder}/`];
        if (outer === undefined || isIgnored(outer, base)) return undefined;
        return [
          ...this.#rulesIn(`${tree}/${base}.gitignore`, base),
          ...outer.map((each) => this.#admitting(each, base)),
        ];
      });
    return paths.filter((path) => {
      const rules = rulesOf(parentOf(path));
      return rules === undefined || isIgnored(rules, path);
    });
  }

  /** What `git add` would stage for a file; `undefined` if none is there. */
  async entryAt(path: string, index: Index, staged: IndexEntry | undefined): Promise<Entry | undefined> {
    const info = lstat(`${this.#repository.top}/${path}`);
    if (info === undefined || !(info.isFile || info.isSymlink)) return undefined;
    const mode = this.modeOf(info, staged?.mode);
    if (staged !== undefined && isUntouched(index, staged, info)) return { mode, id: staged.id };
    return { mode, id: (await hashBlob({ object: this.contentOf(path, info) })).oid };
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

  #outermostRules(): Array<Rules> {
    const { top, commonDir } = this.#repository;
    const global = expandHome(this.#config.get("core.excludesfile") ?? userFile("ignore", this.#env), this.#env);
    return [`${commonDir}/info/exclude`, resolveFrom(top, global)].flatMap((file) => this.#rulesIn(file, ""));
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
