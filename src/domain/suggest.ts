function distance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min((row[j] ?? 0) + (a[i] === b[j] ? 0 : 1), (row[j + 1] ?? 0) + 1, (next[j] ?? 0) + 1));
    }
    row = next;
  }
  return row[b.length] ?? 0;
}

/** Up to three of `choices` that `typed` may have been meant for: near in spelling, or containing it. */
export function suggest<A>(typed: string, choices: ReadonlyArray<A>, nameOf: (choice: A) => string): Array<A> {
  const limit = Math.min(3, Math.ceil(typed.length / 3));
  const score = (name: string): number => {
    const edits = Math.abs(name.length - typed.length) > limit ? Infinity : distance(typed, name);
    return edits <= limit ? edits : typed.length > 2 && name.includes(typed) ? limit + 1 : Infinity;
  };
  return choices.map((choice) => ({ choice, score: score(nameOf(choice)) }))
    .filter(({ score }) => score < Infinity)
    .sort((a, b) => a.score - b.score)
    .slice(0, 3)
    .map(({ choice }) => choice);
}
