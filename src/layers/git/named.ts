import type { NamedCommit } from "../../services/git.ts";
import type { Backend } from "./backend.ts";

/** The commit behind an id, a branch or a tag. */
export async function commitNamed(backend: Backend, name: string): Promise<NamedCommit | undefined> {
  if (name === "" || name.startsWith("-")) return undefined;
  const id = name.toLowerCase();
  const located = /^[0-9a-f]{4,64}$/.test(id) ? (await backend.locate([id], null)).get(id)?.sha : undefined;
  let sha = located ?? await backend.resolve(name) ?? undefined;
  await using objects = backend.objects();
  while (sha !== undefined) {
    const [header = ""] = new TextDecoder().decode(await objects.read(sha)).split("\n\n", 1);
    const [, author, second] = /^tree \w+\n(?:parent .*\n)*author (.*>) (\d+) /.exec(header) ?? [];
    if (author !== undefined) return { sha, author, time: new Date(Number(second) * 1000).toISOString() };
    sha = /^object (\w+)\ntype (?:commit|tag)\n/.exec(header)?.[1];
  }
  return undefined;
}
