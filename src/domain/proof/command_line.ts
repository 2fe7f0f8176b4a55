// A command line as it may be committed: with nothing of this machine in it.
import { digest } from "../digest.ts";
import { withFolderAs } from "../project/paths.ts";
import type { Run } from "../records/schemas.ts";
import { shellLine } from "../shell.ts";

export interface Machine {
  /** The project's root, absolute. */
  readonly root: string;
  /** Where the command runs, relative to the root. */
  readonly cwd: string;
  readonly exists: (absolutePath: string) => boolean;
}

const ABSOLUTE = /(?<=^|[\s='"`<>([,:;@]|(?:^|[\s'"])-[A-Za-z]|file:\/\/)(?:[A-Za-z]:[\\/]|\/(?!\/))[^\s'"<>;|&()=,]+/g;

const fromCwd = (text: string, { root, cwd }: Machine): string =>
  withFolderAs(text, root, cwd === "." ? "." : cwd.split("/").map(() => "..").join("/"));

/** Text in which the project's paths are relative, and the machine's others are cut down to their last name. */
export const withoutMachine = (text: string, machine: Machine): string =>
  // What only looks like a path, such as a route or a pattern, stays.
  fromCwd(text, machine).replace(ABSOLUTE, (path) => {
    const top = /^(?:[A-Za-z]:)?[\\/][^\\/]+/.exec(path)?.[0] ?? path;
    return top !== "/dev" && top !== path && machine.exists(top) ? `…/${path.split(/[\\/]/).findLast(Boolean)}` : path;
  });

/** `redacted` is `argv` without its secrets. */
export function commandLineOf(
  argv: ReadonlyArray<string>,
  redacted: ReadonlyArray<string>,
  shell: boolean,
  machine: Machine,
): Pick<Run, "key" | "command" | "argv" | "shell" | "exact"> & { readonly hasSecrets: boolean } {
  const relative = redacted.map((word) => fromCwd(word, machine));
  const shown = redacted.map((word) => withoutMachine(word, machine));
  const same = (words: ReadonlyArray<string>): boolean => words.every((word, index) => word === argv[index]);
  return {
    key: digest(JSON.stringify([machine.cwd, shell, relative])).slice(0, 12),
    command: shell ? shown.join(" ") : shellLine(shown),
    argv: shown,
    shell,
    exact: same(shown),
    hasSecrets: !same(redacted),
  };
}

/** Whether a shell's line pipes into a program that passes whatever became of the command before it. */
export function mayHideFailure({ argv, shell }: Pick<Run, "argv" | "shell">): boolean {
  const script = shell ? argv[0] : /sh$/.test(argv[0] ?? "") && /^-[a-z]*c$/.test(argv[1] ?? "") ? argv[2] : undefined;
  const unquoted = script?.replace(/'[^']*'|"[^"]*"|\\./g, "") ?? "";
  return /(?<!\|)\|&?\s*(?:tail|head|tee|cat|less|sort)\b/.test(unquoted) && !unquoted.includes("pipefail");
}
