// Writes docs/commands.md from the commands' own definitions: `npm run docs`.
import * as Command from "effect/cli/Command";
import * as CommandSpec from "effect/cli/CommandSpec";
import * as Option from "effect/Option";
import { common, onActiveTask, reads, writes } from "../src/cli/flags.ts";
import { loadHarness } from "../src/cli/harness.ts";

type Spec = CommandSpec.Spec;

const specOf = (root: Command.Command.Any, path: ReadonlyArray<string>): Spec =>
  Option.getOrThrow(CommandSpec.resolve(root, path, { builtIns: [] }));

/** A command, and every command below it. */
export function specsFrom(root: Command.Command.Any, path: ReadonlyArray<string> = [root.name]): Array<Spec> {
  const spec = specOf(root, path);
  return [spec, ...spec.subcommands.flatMap(({ name }) => specsFrom(root, [...path, name]))];
}

/** What many commands take, and the page describes once. They are known by name and description together. */
const SHARED = [{ ...reads, ...writes, ...onActiveTask }, { target: common.target }].map((config) =>
  specOf(Command.make("shared", config), ["shared"])
);
const isShared = ({ name, description }: CommandSpec.Flag): boolean =>
  SHARED.some(({ flags }) => flags.some((flag) => flag.name === name && flag.description === description));

const prose = (text = ""): string => text.replace(/[\\|<*[]/g, "\\$&").replace(/(?<![\w-])--[a-z][\w-]*/g, "`$&`");
const nameOf = ({ path }: Spec): string => path.slice(1).join(" ");
const table = (head: string, rows: ReadonlyArray<string>): Array<string> =>
  rows.length === 0 ? [] : [[head, "| --- | --- |", ...rows].join("\n")];

function flagWords({ name, type }: CommandSpec.Flag): string {
  return `--${name}${type._tag === "Boolean" ? "" : type._tag === "Int" || type._tag === "Finite" ? " N" : " VALUE"}`;
}

const flagRow = (flag: CommandSpec.Flag): string => `| \`${flagWords(flag)}\` | ${prose(flag.description)} |`;

function argumentWords({ name, required, variadic }: CommandSpec.Argument): string {
  const word = variadic === undefined ? name : `${name}...`;
  return required ? `<${word}>` : `[${word}]`;
}

function section(spec: Spec): Array<string> {
  const flags = spec.flags.filter(({ hidden }) => !hidden);
  const usage = [
    ...spec.path,
    ...spec.subcommands.length > 0 ? ["<command>"] : spec.arguments.map(argumentWords),
    ...flags.filter(({ required }) => required).map(flagWords),
    ...flags.filter(isShared).map(({ name }) => `[--${name}]`),
  ];
  const own = spec.arguments.filter(({ description }) =>
    !SHARED.some((shared) => [...shared.arguments, ...shared.flags].some((one) => one.description === description))
  );
  return [
    `${"#".repeat(spec.path.length + 1)} ${nameOf(spec)}`,
    `${prose(spec.description)}.`,
    ["```text", usage.join(" "), "```"].join("\n"),
    ...table("| Takes | Meaning |", [
      ...own.map((argument) => `| \`${argument.name}\` | ${prose(argument.description)} |`),
      ...flags.filter((flag) => !isShared(flag)).map(flagRow),
    ]),
    ...spec.examples.length > 0 ? [["```sh", ...spec.examples.map(({ command }) => command), "```"].join("\n")] : [],
  ];
}

export async function commandReference(): Promise<string> {
  const harness = await loadHarness(undefined);
  const groups = [...Map.groupBy(specOf(harness, ["harness"]).subcommands, ({ group }) => group)];
  return [
    "# Commands",
    "<!-- Written by `npm run docs` from src/cli/. Edit the command's definition, not this page. -->",
    "`--help` after a command prints its part of this page, and `harness --version` the version.\n" +
    "`harness --completions bash` prints a completion script, as do `zsh`, `fish` and `powershell`.\n" +
    "[Daily use](daily-use.md#output) covers output and exit codes.",
    ...table(
      "| To | Commands |",
      groups.map(([group, commands]) =>
        `| ${group} | ${commands.map(({ name }) => `[${name}](#${name})`).join(", ")} |`
      ),
    ),
    "## Shared flags",
    "A command's usage line lists those that it takes. `[task]` means the same as `--task`, and `[target]` as `--target`.",
    ...table("| Flag | Meaning |", SHARED[0]?.flags.map(flagRow) ?? []),
    ...groups.flatMap(([group, commands]) => [
      `## ${group}`,
      ...commands.flatMap(({ name }) => specsFrom(harness, ["harness", name])).flatMap(section),
    ]),
  ].join("\n\n") + "\n";
}

if (import.meta.main) {
  Deno.writeTextFileSync(new URL("../docs/commands.md", import.meta.url), await commandReference());
}
