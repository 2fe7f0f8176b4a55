// isomorphic-git damages or misreads these set-ups without a word, so they are refused before it sees them.
import { baseName, joinPath, parentOf } from "../../../domain/project/paths.ts";
import { type Environment, Mode } from "../backend.ts";
import { type Config, isOn } from "../config.ts";
import { exists, readText } from "../../files.ts";
import type { Repository } from "../repository.ts";
import { expandHome, userFile } from "./config_files.ts";
import type { Index } from "./index_file.ts";
import { notPlain } from "./refusal.ts";

const ATTRIBUTES = ".gitattributes";

const SETTINGS = [
  ["core.bare", "a bare repository"],
  ["core.sparsecheckout", "a sparse checkout"],
  ["core.splitindex", "a split index"],
  ["core.autocrlf", "line-ending conversion (core.autocrlf)"],
  ["core.sharedrepository", "a shared repository (core.sharedRepository)"],
  ["commit.gpgsign", "commit signing (commit.gpgSign)"],
] as const;

export function requirePlainSettings({ top, gitDir, commonDir }: Repository, config: Config, env: Environment): void {
  if (gitDir !== commonDir) throw notPlain("a linked worktree");
  if (config.get("extensions.objectformat") === "sha256") throw notPlain("SHA-256 object ids");
  if (config.get("extensions.refstorage") === "reftable") throw notPlain("refs in a reftable");
  for (const [key, feature] of SETTINGS) if (isOn(config, key)) throw notPlain(feature);
  for (const key of config.keys()) {
    if (/^remote\..*\.promisor$/.test(key) && isOn(config, key)) throw notPlain("a partial clone");
    // `git sparse-checkout` keeps its settings in the work tree's own config file.
    if (key === "extensions.worktreeconfig") throw notPlain("a sparse checkout or other per-worktree settings");
    if (key.startsWith("extensions.")) throw notPlain(`the repository extension ${key}`);
  }
  if (exists(`${gitDir}/objects/info/alternates`)) throw notPlain("objects borrowed from another repository");
  requireNoConversion(expandHome(config.get("core.attributesfile") ?? userFile("attributes", env), env));
  requireNoConversion(`${gitDir}/info/attributes`);
  requireNoConversion(`${top}/${ATTRIBUTES}`);
}

export function requirePlainEntries({ top }: Repository, { entries }: Index): void {
  for (const { path, mode } of entries) {
    if (mode === Mode.submodule) throw notPlain(`the submodule ${path}`);
    if (baseName(path) === ATTRIBUTES) requireNoConversion(`${top}/${path}`);
  }
}

/** Attributes apply even from a file that is not tracked. */
export function requirePlainFolders({ top }: Repository, paths: ReadonlyArray<string>): void {
  const folders = new Set(paths.map(parentOf));
  for (const folder of folders) {
    requireNoConversion(`${top}/${joinPath(folder, ATTRIBUTES)}`);
    folders.add(parentOf(folder));
  }
}

function requireNoConversion(file: string): void {
  const converting = /^[ \t]*[^#\s].*?[ \t](filter|text|eol|crlf|ident|working-tree-encoding)(?=[=\s]|$)/m;
  const attribute = converting.exec(readText(file) ?? "")?.[1];
  if (attribute !== undefined) throw notPlain(`the "${attribute}" attribute in ${file}`);
}
