import type { Move } from "../../domain/changes/change.ts";
import { joinPath, parentOf } from "../../domain/project/paths.ts";
import { lstat } from "../files.ts";
import type { Backend } from "./backend.ts";
import { fromProject, type Repository } from "./repository.ts";

/** Git reads ignore files from a work tree only, so it is shown one that holds nothing else. */
export async function ignored(
  repository: Repository,
  backend: Backend,
  paths: ReadonlyArray<string>,
  moves: ReadonlyArray<Move>,
): Promise<Set<string>> {
  const inRepository = (path: string): string => fromProject(repository, path);
  const sources = new Map<string, string | undefined>([
    ...moves.map(({ from }) => [inRepository(from), undefined] as const),
    ...moves.map(({ from, to }) => [inRepository(to), inRepository(from)] as const),
  ]);
  const folders = new Set(paths.map((path) => parentOf(inRepository(path))));
  for (const folder of folders) folders.add(parentOf(folder));

  const tree = await Deno.makeTempDir({ prefix: "harness-ignore-" });
  try {
    for (const folder of folders) {
      const file = joinPath(folder, ".gitignore");
      const source = sources.has(file) ? sources.get(file) : file;
      if (source === undefined || !lstat(`${repository.top}/${source}`)?.isFile) continue;
      Deno.mkdirSync(`${tree}/${folder}`, { recursive: true });
      Deno.copyFileSync(`${repository.top}/${source}`, `${tree}/${file}`);
    }
    const found = new Set(await backend.ignored(paths.map(inRepository), tree));
    return new Set(paths.filter((path) => found.has(inRepository(path))));
  } finally {
    await Deno.remove(tree, { recursive: true });
  }
}
