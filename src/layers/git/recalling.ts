// For a process that stays. What is asked of history by commit id has the same answer the next time.
import type { Backend, Driver } from "./backend.ts";
import type { Repository } from "./repository.ts";
import { shallowEdges } from "./shallow.ts";

const MOST_KEPT = 32;

/** The most recently used come last. */
const answers = new Map<string, unknown>();

function recalling(backend: Backend, repository: Repository): Backend {
  const recalled =
    <Args extends Array<unknown>, A>(name: string, ask: (...args: Args) => Promise<A>) =>
    async (...args: Args): Promise<A> => {
      // Deepening a shallow clone gives its oldest commits parents.
      const key = JSON.stringify([repository.top, [...shallowEdges(repository)], name, args]);
      const answer = answers.has(key) ? answers.get(key) as A : await ask(...args);
      answers.delete(key);
      answers.set(key, answer);
      if (answers.size > MOST_KEPT) answers.delete(answers.keys().next().value ?? "");
      return answer;
    };
  return {
    ...backend,
    summarize: recalled("summarize", backend.summarize),
    firstParents: recalled("firstParents", backend.firstParents),
    lastRecount: recalled("lastRecount", backend.lastRecount),
  };
}

export const recallingDriver = (driver: Driver): Driver => ({
  ...driver,
  open: (repository) => {
    const backend = driver.open(repository);
    return backend instanceof Promise
      ? backend.then((one) => recalling(one, repository))
      : recalling(backend, repository);
  },
});
