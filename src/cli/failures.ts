// The one place where a failure becomes text or JSON, and an exit code.
import * as Cause from "effect/Cause";
import * as CliError from "effect/cli/CliError";
import * as Effect from "effect/Effect";
import { BadUsage, type Failure } from "../domain/errors.ts";
import { defectOf, failureLines } from "../present/failures.ts";
import { commandsMeantBy } from "./harness.ts";
import { exitWith, printJson, printNotes } from "./output.ts";

function usageOf(error: CliError.CliError): BadUsage {
  const [path, errors] = error._tag === "ShowHelp" ? [error.commandPath, error.errors] : [["harness"], [error]];
  const [first = error] = errors;
  const meant = first._tag === "UnknownSubcommand" && path.length === 1 ? commandsMeantBy(first.subcommand) : [];
  const suggestions = meant.length === 0 && "suggestions" in first ? first.suggestions : meant;
  const near = suggestions.length > 0 ? `Did you mean ${suggestions.join(" or ")}? ` : "";
  const message = first._tag === "UnknownSubcommand"
    ? `Unknown command "${first.subcommand}"`
    : first.message.split("\n", 1)[0] ?? "";
  return new BadUsage({ message, hint: `${near}See: ${path.join(" ")} --help` });
}

function recordOf(failure: Failure): object {
  const { _tag, ...facts } = Object.fromEntries(Object.entries(failure));
  return { error: { ...facts, code: failure.code, message: failure.message, hint: failure.hint } };
}

/** `usageCode` is the exit code for a command line that cannot mean anything. */
export function reportFailure(
  cause: Cause.Cause<Failure | CliError.CliError>,
  json: boolean,
  usageCode = 2,
): Effect.Effect<void> {
  const error = cause.reasons.find(Cause.isFailReason)?.error;
  if (CliError.isCliError(error) && error._tag === "ShowHelp" && error.errors.length === 0) return Effect.void;
  const failure = error === undefined ? defectOf(cause) : CliError.isCliError(error) ? usageOf(error) : error;
  return Effect.andThen(
    json ? printJson(recordOf(failure)) : printNotes(failureLines(failure)),
    exitWith(["bad-usage", "no-active-task"].includes(failure.code) ? usageCode : 1),
  );
}
