// A command line as it may be committed: with nothing of this machine in it.
import { digest } from "../digest.ts";
import type { Run } from "../records/schemas.ts";
import { shellLine } from "../shell.ts";

export interface Machine {
  /** The project's root, absolute. */
  readonly root: string;
  /** Where the command runs, relative to the root. */
  readonly cwd: string;
  readonly exists: (absolutePath: string) => boolean;
}

const ABSOLUTE = /(?<=^|[\s='"<>(]|file:\/\/)(?:[A-Za-z]:[\\/]|\/)[^\s'"<>;|&()=,]+/g;

/** `redacted` is `argv` without its secrets. */
export function commandLineOf(
  argv: ReadonlyArray<string>,
  redacted: ReadonlyArray<string>,
  shell: boolean,
  { root, cwd, exists }: Machine,
): Pick<Run, "key" | "command" | "argv" | "shell" | "exact"> & { readonly hasSecrets: boolean } {
  const up = cwd === "." ? "." : cwd.split("/").map(() => "..").join("/");
  const rootPattern = new RegExp(`(?<![\\w./-])${RegExp.escape(root)}(?![\\w.-])`, "g");
  const relative = redacted.map((word) => word.replace(rootPattern, up));
  // What only looks like a path, such as a route or a pattern, stays.
  const shown = relative.map((word) =>
    word.replace(ABSOLUTE, (path) => {
      const top = /^(?:[A-Za-z]:)?[\\/][^\\/]+/.exec(path)?.[0] ?? path;
      return top !== "/dev" && top !== path && exists(top) ? `…/${path.split(/[\\/]/).findLast(Boolean)}` : path;
    })
  );
  const same = (words: ReadonlyArray<string>): boolean => words.every((word, index) => word === argv[index]);
  return {
    key: digest(JSON.stringify([cwd, shell, relative])).slice(0, 12),
    command: shell ? shown.join(" ") : shellLine(shown),
    argv: shown,
    shell,
    exact: same(shown),
    hasSecrets: !same(redacted),
  };
}
