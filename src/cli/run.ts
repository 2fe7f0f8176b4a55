import * as CliConfig from "effect/cli/CliConfig";
import type { CliError } from "effect/cli/CliError";
import * as CliOutput from "effect/cli/CliOutput";
import * as Command from "effect/cli/Command";
import * as CommandSpec from "effect/cli/CommandSpec";
import * as GlobalFlag from "effect/cli/GlobalFlag";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import { build } from "../build.ts";
import type { Failure } from "../domain/errors.ts";
import { reportFailure } from "./failures.ts";
import { loadHarness } from "./harness.ts";
import { presenter } from "./help.ts";
import { printLines } from "./output.ts";

/** Joins a flag to a value that starts with a dash, as in `--message -x`, unless the command knows that value as a flag. */
function withDashedValues(harness: Command.Command.Any, args: ReadonlyArray<string>): ReadonlyArray<string> {
  const isPair = (index: number): boolean => /^--[\w-]+$/.test(args[index] ?? "") && /^-./.test(args[index + 1] ?? "");
  if (!args.some((_, index) => isPair(index))) return args;
  const flags = Option.getOrUndefined(CommandSpec.resolve(harness, ["harness", ...args.slice(0, 1)]))?.flags ?? [];
  const flagOf = (word = "") => flags.find(({ name, scope }) => `--${name}` === word && scope._tag === "Local");
  const joined: Array<string> = [];
  for (let index = 0; index < args.length; index++) {
    if (args[index] === "--") return [...joined, ...args.slice(index)];
    const takesIt = isPair(index) && flagOf(args[index])?.type._tag === "String" &&
      flagOf(args[index + 1]) === undefined && !/^(?:--help|-h|--version)$/.test(args[index + 1] ?? "");
    joined.push(takesIt ? `${args[index]}=${args[++index]}` : args[index] ?? "");
  }
  return joined;
}

/** `preset` alone lists them, and a command line that names a preset may hold that preset's own flags. */
function withPresets(harness: Command.Command.Any, args: ReadonlyArray<string>) {
  const [command, second = "--"] = args;
  if (args.includes("--help")) return Effect.succeed(args);
  if (command === "preset" && /^(--|[./])/.test(second)) return Effect.succeed(args.toSpliced(1, 0, "list"));
  const namesOne = command === "preset" ? second === "action" : args.some((arg) => /^--preset(=|$)/.test(arg));
  if (!namesOne) return Effect.succeed(args);
  return Effect.flatMap(
    Effect.promise(() => import("./preset_flags.ts")),
    ({ withPresetFlags }) => withPresetFlags(harness, args),
  );
}

/** Runs one command line. The exit code is left in `Deno.exitCode`. */
export function runCli(typed: ReadonlyArray<string>): Effect.Effect<void> {
  if (typed.length === 1 && typed[0] === "--version") return printLines([build.version]);
  const args = typed[0] === "help" ? [...typed.slice(1), "--help"] : typed;
  const json = args.slice(0, args.includes("--") ? args.indexOf("--") : undefined).includes("--json");
  const parsed: Effect.Effect<void, Failure | CliError, Command.Environment> = Effect.flatMap(
    // A script of completions covers every command, wherever it is asked for.
    Effect.promise(() => loadHarness(args.some((arg) => arg.startsWith("--completions")) ? undefined : args[0])),
    (harness) =>
      Effect.flatMap(
        withPresets(harness, args),
        (args) => Command.runWith(harness, { version: build.version })(withDashedValues(harness, args)),
      ),
  );
  // The parser asks for the platform's services only to check paths and to prompt, and no flag here does either.
  return (parsed as Effect.Effect<void, Failure | CliError>).pipe(
    Effect.provideService(CliConfig.CliConfig, {
      builtIns: [GlobalFlag.Help, GlobalFlag.Version, GlobalFlag.Completions],
    }),
    Effect.provideService(CliOutput.Presenter, presenter),
    // An agent takes a hook's exit code 2 as an order to go on.
    Effect.catchCause((cause) => reportFailure(cause, json, args[0] === "hook" ? 1 : 2)),
  );
}
