// Paths are text with `/` between names. Those of a project are relative to its root, which is "".

export const joinPath = (...parts: ReadonlyArray<string>): string => parts.filter((part) => part !== "").join("/");

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const parentOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf("/"), 0));

/** Whether `path` is `folder` or lies below it. */
export const isWithin = (path: string, folder: string): boolean =>
  folder === "" || path === folder || (path.startsWith(folder) && path[folder.length] === "/");

/** A path as it is typed in `folder`, which is "" or "." for the root. */
export const seenFrom = (folder: string, path: string): string =>
  folder === "" || folder === "."
    ? path
    : isWithin(path, folder)
    ? path.slice(folder.length + 1)
    : `${folder.replace(/[^/]+/g, "..")}/${path}`;

/** Where `path` leads from `folder`, by its text alone; `undefined` if it climbs above the root. */
export function follow(folder: string, path: string): string | undefined {
  const names: Array<string> = [];
  for (const name of `${folder}/${path}`.split("/")) {
    if (name === ".." && names.pop() === undefined) return undefined;
    if (name !== "" && name !== "." && name !== "..") names.push(name);
  }
  return names.join("/");
}

/** A project path as the repository names it. One that leaves the repository keeps a `..`. */
export const fromProject = ({ prefix }: { readonly prefix: string }, path: string): string =>
  follow(prefix, path) ?? joinPath(prefix, path);

/** The nearest of `folders` that is `path` or holds it. */
export function nearestOf(folders: { has(folder: string): boolean }, path: string): string | undefined {
  for (; path !== ""; path = parentOf(path)) if (folders.has(path)) return path;
}

/** Those of `folders` that no other holds, each once. */
export const outermost = (folders: ReadonlyArray<string>): Array<string> =>
  [...new Set(folders)].filter((folder) => !folders.some((other) => other !== folder && isWithin(folder, other)));

/** A typed path in its plain relative form, or `undefined` if it is absolute or has a `..` in it. */
export function confine(typed: string): string | undefined {
  if (/^([\\/]|[a-z]:[\\/])/i.test(typed) || typed.includes("\0")) return undefined;
  const names = typed.split(/[\\/]/).filter((name) => name !== "" && name !== ".");
  return names.includes("..") ? undefined : names.join("/");
}

/** Whether a path is a `.git` or leads through one. Case aside, since some disks ignore it. */
export const isGitsOwn = (path: string): boolean => /(?:^|\/)\.git(?:\/|$)/i.test(path);

/** Whether Windows takes a name for a device's, or drops its last character. Git there cannot check such a folder out. */
export const isReservedName = (name: string): boolean => /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)|[. ]$/i.test(name);

export const isMarkdown = (path: string): boolean => /\.(?:md|markdown)$/i.test(path);

/** A project path as JSON output and task files show it. */
export const targetPath = (path: string): string => `TARGET:${path || "."}`;

export const withoutTarget = (path: string): string => path.replace(/^TARGET:/, "");

/** Code-unit order, which is the same on every machine. */
export const compareText = (a: string, b: string): number => a < b ? -1 : a > b ? 1 : 0;

/** Text in which an absolute `folder` goes by another `name`. The file system's root stays, since it is in every path. */
export function withFolderAs(text: string, folder: string, name: string): string {
  // Windows takes either slash, and any case.
  const onDrive = /^[a-z]:\//i.test(folder);
  if (folder.length < 2 || !(onDrive || text.includes(folder))) return text;
  const pattern = onDrive
    ? folder.split("/").map((part) => RegExp.escape(part)).join("[\\\\/]+")
    : RegExp.escape(folder);
  return text.replace(new RegExp(`(?<![\\w./-])${pattern}(?![\\w-]|\\.\\w)`, onDrive ? "gi" : "g"), name);
}

export const isAbsolute = (path: string): boolean => /^(\/|\\\\|[a-z]:[\\/])/i.test(path);
