// A profile says which checks and reviews suit a repository. It is guidance: nothing here runs or picks a command.
import { Refused } from "../errors.ts";

export const PROFILES_FOLDER = ".harness/profiles";

export const RUN_FROM = ["target", "repo-root", "current-directory", "external-ui"] as const;

/** What checks and reviews have in common. The path rules are written as in a .gitignore. */
export interface Step {
  readonly name: string;
  readonly purpose: string;
  /** Changes to these paths suggest the step. */
  readonly appliesWhen: ReadonlyArray<string>;
  /** Changes to these paths make the gate demand it. */
  readonly requiredWhen: ReadonlyArray<string>;
}

export interface ProfileCheck extends Step {
  readonly commandTemplate: string;
  readonly runFrom: typeof RUN_FROM[number];
  readonly requiredInputs: ReadonlyArray<string>;
  readonly notes: ReadonlyArray<string>;
  readonly agentShouldRunDirectly: boolean;
}

export interface ProfileReview extends Step {
  readonly backend: string;
  readonly dispatchHint: string;
  /** What to tell the reviewer. Where they are kept in a file, they are read once the profile is chosen. */
  readonly instructions: string;
  readonly instructionsFile: (Place & { readonly path: string }) | undefined;
}

/** Where something is declared: in a file of the project by its relative path, in any other by its absolute one. */
export interface Place {
  readonly file: string;
  /** Finding the line is slow, and only an error needs it. */
  readonly line: () => number;
}

export interface Profile {
  readonly name: string;
  readonly source: "built-in" | "user" | "project" | "profiles-dir";
  readonly file: string | undefined;
  readonly title: string;
  readonly summary: string;
  readonly targetHint: string;
  readonly instructions: string;
  readonly checks: ReadonlyArray<ProfileCheck>;
  readonly reviews: ReadonlyArray<ProfileReview>;
}

/** A check or review that changed paths call for. */
export interface Requirement {
  readonly kind: "check" | "review";
  readonly name: string;
  readonly purpose: string;
  /** A check's command template, or a review's dispatch hint. */
  readonly command: string;
  /** The changed paths that its rules matched, as they were given. */
  readonly paths: ReadonlyArray<string>;
}

/** The profile for a folder, and why it is that one. */
export interface Resolution {
  readonly profile: Profile;
  readonly by: "flag" | "project" | "target" | "worktree" | "user-default" | "default";
  /** The file that chose it. */
  readonly file: string | undefined;
  /** The `[[targets]]` entry that chose it, and the absolute folder that the entry stands for here. */
  readonly binding: { readonly name: string; readonly folder: string } | undefined;
}

/** Names end up in file names and on command lines. */
export const isName = (name: string): boolean => /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,79}$/u.test(name);

export const NAME_RULE =
  "Use up to 80 letters, digits, dots, hyphens and underscores, starting with a letter or digit.";

export const profileExists = (file: string): Refused =>
  new Refused({ code: "profile-exists", message: `${file} exists already`, hint: "Add --force to replace it." });

export interface Matches {
  readonly required: ReadonlyArray<Requirement>;
  readonly suggested: ReadonlyArray<Requirement>;
}
