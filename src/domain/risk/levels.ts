import type { Budget } from "../tasks/files.ts";

/** Q0, a question, gets no task. */
export const LEVELS = ["Q1", "Q2", "Q3"] as const;
export type Level = typeof LEVELS[number];

export const LEAST_BUDGET: Readonly<Record<Level, Budget>> = { Q1: "simple", Q2: "standard", Q3: "complex" };

const RATINGS = ["none", "low", "high"] as const;

/** Each dimension's ratings, the lowest first. */
export const DIMENSIONS = {
  scope: ["low", "high"],
  contract: RATINGS,
  data: RATINGS,
  authorization: RATINGS,
  security: RATINGS,
  concurrency: RATINGS,
  deployment: RATINGS,
} as const;
export type Dimension = keyof typeof DIMENSIONS;
export const DIMENSION_NAMES = Object.keys(DIMENSIONS) as ReadonlyArray<Dimension>;
export type Ratings = Readonly<Record<string, string | undefined>>;

/** Every dimension at the highest that any of `all` rates it. */
export const highestRatings = (...all: ReadonlyArray<Ratings>): Record<string, string> =>
  Object.fromEntries(DIMENSION_NAMES.map((name) => [
    name,
    RATINGS.findLast((rating) => all.some((ratings) => ratings[name] === rating)) ?? DIMENSIONS[name][0],
  ]));

/** The least level that ratings allow, and the dimension that says so. */
export function leastLevel(ratings: Ratings): { readonly level: Level; readonly because: string } {
  const grave = DIMENSION_NAMES.slice(2).find((name) => ratings[name] === "high");
  if (grave !== undefined) return { level: "Q3", because: `${grave} is high` };
  if (ratings.scope === "high") return { level: "Q2", because: "scope is high" };
  const contract = ratings.contract ?? "none";
  return contract === "none" ? { level: "Q1", because: "" } : { level: "Q2", because: `contract is ${contract}` };
}

/** Whether a level needs a contract of requirements, and not only a test that went from red to green. */
export const isContracted = (level: Level | undefined): boolean => level === "Q2" || level === "Q3";

export const ACTIONS = ["commit", "push", "create-mr", "ready-mr", "merge", "deploy"] as const;
export const ASSESSMENTS = ["diagnosability", "complexity"] as const;
export type Assessment = typeof ASSESSMENTS[number];
export const FINDING_STEPS = ["proposed", "confirmed", "fixed", "resumed", "closed", "rejected"] as const;
export const CONCLUSIONS = ["already_satisfied", "duplicate_request"] as const;
