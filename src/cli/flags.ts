// The arguments and flags that several commands share.
import * as Argument from "effect/cli/Argument";
import * as Flag from "effect/cli/Flag";
import * as Option from "effect/Option";
import { token } from "../domain/markdown/inline.ts";
import { LOCALES } from "../domain/project/project.ts";

export const toggle = (name: string, description: string): Flag.Flag<boolean> =>
  Flag.Boolean(name).pipe(Flag.withDescription(description), Flag.withoutNegation, Flag.withDefault(false));

export const optional = <A>(flag: Flag.Flag<A>, description: string): Flag.Flag<A | undefined> =>
  flag.pipe(Flag.withDescription(description), Flag.optional, Flag.map(Option.getOrUndefined));

export const text = (name: string, description: string): Flag.Flag<string | undefined> =>
  optional(Flag.String(name), description);

/** One of `values`, in any case, and with `-` and `_` alike. */
export function choice<const A extends string>(
  name: string,
  values: ReadonlyArray<A>,
  description: string,
  read: (typed: string) => A | undefined = (typed) => values.find((value) => token(value) === token(typed)),
): Flag.Flag<A | undefined> {
  const known = Flag.filterMap(
    Flag.String(name),
    (typed) => Option.fromUndefinedOr(read(typed)),
    () => values.join(" | "),
  );
  return optional(known, `${description}: ${values.join(", ")}`);
}

export const argument = (name: string, description: string): Argument.Argument<string> =>
  Argument.String(name).pipe(Argument.withDescription(description));

export const optionalArgument = (name: string, description: string): Argument.Argument<string | undefined> =>
  argument(name, description).pipe(Argument.optional, Argument.map(Option.getOrUndefined));

/** Last among a command's arguments, since it ends with the optional `[target]`. */
export const common = {
  folder: optionalArgument("target", "The project, or a folder in it (default: here)"),
  target: text("target", "The same, as a flag"),
  noLocalFiles: toggle("no-local-files", "Keep local tasks and records in your state folder, not in the project"),
  json: toggle("json", "Print the whole result, or the error, as JSON"),
};

/** For a command that has subcommands, and so can take no argument of its own. */
export const parentFlags = { target: common.target, json: common.json };

export const reads = { noCache: toggle("no-cache", "Read every file afresh"), ...common };
export const writes = { dryRun: toggle("dry-run", "Say what would be written, and write nothing"), ...common };

/** Before `reads` or `writes`. Read it with `taskAndProject`. */
export const task = optionalArgument("task", "The task's id or name (default: the active task)");

/** For the commands whose arguments are something other than a task and a project. */
export const onActiveTask = {
  task: text("task", "The task's id or name (default: the active task)"),
  target: text("target", "The project, or a folder in it (default: here)"),
  noLocalFiles: common.noLocalFiles,
  json: common.json,
};

export const required = (name: string, description: string): Flag.Flag<string> =>
  Flag.String(name).pipe(Flag.withDescription(description));

export const repeated = (name: string, description: string): Flag.Flag<ReadonlyArray<string>> =>
  required(name, `${description}. May be repeated`).pipe(Flag.atLeast(0));
export const strict = toggle("strict", "Fail on format gaps, even in a project that is still adopting the format");
export const key = text("key", "The SSH key to sign with, where .harness/reviewers lists the reviewers");
export const locale = choice("locale", LOCALES, "The language of new files");

export const note = {
  message: text("message", "What happened, for the log"),
  evidence: text("evidence", "Where to see it, as free text or type:TARGET:path:summary"),
};

export const profilesDir = text("profiles-dir", "One more folder of profiles, which win over others of their names");
