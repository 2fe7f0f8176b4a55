import type * as CliOutput from "effect/cli/CliOutput";
import type { FlagDoc, HelpDoc } from "effect/cli/HelpDoc";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import { printLines } from "./output.ts";

type Entry = readonly [name: string, description: string];

const flagEntry = ({ name, type, description }: FlagDoc): Entry => [
  `--${name}${type === "boolean" ? "" : type === "integer" ? " N" : " VALUE"}`,
  Option.getOrElse(description, () => ""),
];

function helpLines(doc: HelpDoc, path: ReadonlyArray<string>): Array<string> {
  const groups = doc.subcommands ?? [];
  const args = doc.args ?? [];
  const blocks: Array<readonly [string, ReadonlyArray<Entry>]> = [
    ...groups.map(({ group, commands }) =>
      [group ?? "Commands", commands.map(({ name, description }): Entry => [name, description])] as const
    ),
    ["Arguments", args.map(({ name, description }) => [name, Option.getOrElse(description, () => "")])],
    ["Flags", [...doc.flags, ...path.length === 1 ? doc.globalFlags ?? [] : []].map(flagEntry)],
  ];
  const width = Math.max(...blocks.flatMap(([, entries]) => entries.map(([name]) => name.length)));
  const words = groups.length > 0
    ? ["<command>"]
    : args.map(({ name, required }) => required ? `<${name}>` : `[${name}]`);
  return [
    doc.description,
    "",
    `Usage: ${[...path, ...words].join(" ")} [flags]`,
    ...blocks.filter(([, entries]) => entries.length > 0).flatMap(([title, entries]) => [
      "",
      `${title}:`,
      ...entries.map(([name, description]) => `  ${name.padEnd(width)}  ${description}`),
    ]),
    ...doc.examples?.length ? ["", "Examples:", ...doc.examples.map(({ command }) => `  ${command}`)] : [],
  ];
}

/** Help is printed when it is asked for. A mistake gets two lines from `reportFailure`, not the whole page. */
export const presenter: CliOutput.Presenter = {
  present: (event) => {
    if (event._tag === "InvalidInvocation") return Effect.void;
    return printLines(event._tag === "Help" ? helpLines(event.helpDoc, event.commandPath) : [event.version]);
  },
};
