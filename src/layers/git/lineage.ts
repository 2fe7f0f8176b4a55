import type { Start } from "../../domain/proof/snapshot.ts";
import { FILE } from "../../domain/tasks/files.ts";
import type { WalkMemory } from "../../services/git.ts";
import { type Backend, type Descent, Mode } from "./backend.ts";
import { decode } from "./bytes.ts";
import { type Repository, toProject } from "./repository.ts";
import { homesOf } from "./since.ts";
import { Trees } from "./trees.ts";

const FIRST_STRIDE = 64;

const holdsMarkers = (path: string): boolean => path.endsWith(`/${FILE.events}`);

/** The first-parent history of a tip, newest first, read only as far back as it is asked about. */
export class Lineage {
  readonly commits: Array<Descent> = [];
  /** What each of the first commits changed, by paths of the project. With a memory, only the product and markers. */
  readonly changes: Array<ReadonlyArray<string>> = [];
  readonly #places = new Map<string, number>();
  /** For each path, the places of the commits that changed it, rising. */
  readonly #touches = new Map<string, Array<number>>();
  #next: string | undefined;

  constructor(
    readonly repository: Repository,
    readonly backend: Backend,
    readonly tip: string,
    readonly memory?: WalkMemory,
  ) {
    this.#next = tip;
  }

  placeOf(sha: string): number | undefined {
    return this.#places.get(sha);
  }

  /** Lists as many commits again as are known. `false` if there are no more. */
  async extend(): Promise<boolean> {
    if (this.#next === undefined) return false;
    for (const commit of await this.backend.firstParents(this.#next, { most: this.commits.length || FIRST_STRIDE })) {
      this.#places.set(commit.sha, this.commits.push(commit) - 1);
    }
    this.#next = this.commits.at(-1)?.parents[0];
    return true;
  }

  /** Reads what the first `count` commits changed. */
  async summarize(count: number): Promise<void> {
    const { repository, backend, memory } = this;
    // A commit at the edge of a shallow clone seems to add every file, until it is given its parent.
    const keyOf = ({ sha, parents }: Descent): string => `${sha} ${parents.length} ${repository.prefix}`;
    const changes = await this.#recalling(this.commits.slice(this.changes.length, count), keyOf, async (commits) => {
      const summaries = await backend.summarize(commits.map(({ sha }) => sha));
      return commits.map(({ sha }) => {
        const paths = summaries.get(sha)?.paths.map((path) => toProject(repository, path)) ?? [];
        return memory ? [...new Set([...memory.sift(paths), ...paths.filter(holdsMarkers)])] : paths;
      });
    });
    for (const paths of changes) {
      for (const path of paths) this.#touches.getOrInsert(path, []).push(this.changes.length);
      this.changes.push(paths);
    }
  }

  /** The newest commit that is known to have the same file at `path` as `sha` has. */
  newestAlike(sha: string, path: string): string {
    const place = this.placeOf(sha);
    if (this.memory || place === undefined || place > this.changes.length) return sha;
    const later = this.#touches.get(path)?.findLast((touch) => touch < place) ?? -1;
    return this.commits[later + 1]?.sha ?? sha;
  }

  /** For each start whose marker the tip holds, the place of the commit since which it has been there. */
  async findMarkers(starts: ReadonlyArray<Start>): Promise<Map<Start, number>> {
    const found = new Map<Start, number>();
    const sought = await this.#markedAtTip(starts.filter(({ marker }) => marker?.text));
    while (sought.size > 0 && await this.extend()) {
      const from = this.changes.length;
      await this.summarize(this.commits.length);
      const edits = [...sought].flatMap((start) =>
        [start.marker?.path, start.marker?.formerPath].flatMap((path) => this.#touches.get(path ?? "") ?? [])
          .filter((place) => place >= from).sort((a, b) => a - b)
          .map((place) => ({ start, place, sha: this.commits[place]?.parents[0] }))
      );
      const heldBefore = await this.#holding(edits);
      edits.forEach(({ start, place }, at) => {
        if (!heldBefore[at] && sought.delete(start)) found.set(start, place);
      });
    }
    return found;
  }

  /** Asked for each path on its own, Git would read the folder of all tasks as many times. */
  async #markedAtTip(starts: ReadonlyArray<Start>): Promise<Set<Start>> {
    if (starts.length === 0) return new Set();
    await using objects = this.backend.objects();
    const trees = new Trees(objects.read);
    const top = await trees.ofCommit(this.tip);
    const homes = starts.flatMap((start) => homesOf(this.repository, start).map((path) => ({ start, path })));
    const marked = await Promise.all(homes.map(async ({ start, path }) => {
      const entry = await trees.entryAt(top, path);
      if (entry === undefined || entry.mode === Mode.folder || entry.mode === Mode.submodule) return [];
      return decode(await objects.read(entry.id)).includes(start.marker?.text ?? "") ? [start] : [];
    }));
    return new Set(marked.flat());
  }

  /** Whether each commit holds the marker of its start. */
  #holding(asked: ReadonlyArray<{ start: Start; sha: string | undefined }>): Promise<Array<boolean>> {
    const homes = (start: Start) => homesOf(this.repository, start);
    return this.#recalling(
      asked,
      ({ start, sha }) => `${sha} ${start.marker?.text} ${homes(start)}`,
      async (unknown) => {
        const files = unknown.flatMap(({ start, sha }, at) =>
          sha === undefined ? [] : homes(start).map((path) => ({ at, sha, path, text: start.marker?.text ?? "" }))
        );
        const texts = files.length === 0 ? [] : await this.backend.filesAt(files);
        const held = new Set(files.filter(({ text }, index) => texts[index]?.includes(text)).map(({ at }) => at));
        return unknown.map((_, at) => held.has(at));
      },
    );
  }

  /** The answers in order. Git is asked, in one batch, only for those that the memory lacks. */
  async #recalling<Q, A>(
    questions: ReadonlyArray<Q>,
    keyOf: (question: Q) => string,
    ask: (unknown: ReadonlyArray<Q>) => Promise<ReadonlyArray<A>>,
  ): Promise<Array<A>> {
    const known = questions.map((question) => this.memory?.recall<A>(keyOf(question)));
    const unknown = questions.filter((_, at) => known[at] === undefined);
    const answers = unknown.length === 0 ? [] : await ask(unknown);
    unknown.forEach((question, at) => this.memory?.keep(keyOf(question), answers[at]));
    let next = 0;
    return known.flatMap((answer) => answer === undefined ? answers.slice(next, ++next) : [answer]);
  }
}
