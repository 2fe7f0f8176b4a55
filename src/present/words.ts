export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** What was done, in a line, and the command that comes after it. */
export interface Step {
  readonly headline: string;
  readonly next: string | undefined;
}

export const nextLines = (next: string | undefined): Array<string> => next === undefined ? [] : [`next: ${next}`];

export const stepLines = ({ headline, next }: Step): Array<string> => [headline, ...nextLines(next)];

export const warningLines = (warnings: ReadonlyArray<string>): Array<string> =>
  warnings.map((one) => `warning: ${one}`);
