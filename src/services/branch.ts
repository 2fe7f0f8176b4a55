import * as Context from "effect/Context";

/** The checkout, as a branch that is to be merged. Where this is provided, the project's rules are its target's. */
export class Branch extends Context.Service<Branch, {
  /** The target, as it was typed. */
  readonly since: string;
  /** The target's latest commit that the checkout has. */
  readonly base: string;
  /** What differs from where the branch began, edits to tracked files included. */
  readonly changed: ReadonlyArray<string>;
  /** What any of its commits changed, if only for a while. */
  readonly visited: ReadonlyArray<string>;
  /** Whether it declares other folders for the tool than its target does. */
  readonly layoutChanged: boolean;
}>()("harness/Branch") {}
