// The command lines that are shown and not run go through the real parser, with a handler that does nothing.
import assert from "node:assert/strict";
import * as CliConfig from "effect/cli/CliConfig";
import type * as CliError from "effect/cli/CliError";
import * as CliOutput from "effect/cli/CliOutput";
import * as Command from "effect/cli/Command";
import * as GlobalFlag from "effect/cli/GlobalFlag";
import * as Console from "effect/Console";
import * as Effect from "effect/Effect";
import { commandReference, specsFrom } from "../../scripts/command_reference.ts";
import { loadHarness } from "../../src/cli/harness.ts";
import { sourcePath } from "../support/executable.ts";
import { manual, type Page, pageOf, pagesIn, placeOf } from "./pages.ts";

const harness = await loadHarness(undefined);
const SPECS = specsFrom(harness);
const parse = Command.runWith(Command.withHandler(harness, () => Effect.void), { version: "0" });

/** The arguments of each call of harness in a line of shell. */
function callsIn(line: string): Array<Array<string>> {
  const calls: Array<Array<string>> = [[]];
  for (const [word] of line.matchAll(/(?:"[^"]*"|'[^']*'|[^\s;])+|;/g)) {
    if (word.startsWith("#")) break;
    if (/^(&&|\|\|?|;|>>?|<)$/.test(word)) calls.push([]);
    else calls.at(-1)?.push(word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
  }
  return calls.filter(([program]) => program === "harness").map((call) => call.slice(1));
}

function errorsOf(args: ReadonlyArray<string>): Promise<ReadonlyArray<CliError.CliError>> {
  return Effect.runPromise((parse(args) as Effect.Effect<void, CliError.CliError>).pipe(
    Effect.provideService(CliOutput.Presenter, { present: () => Effect.void }),
    Effect.provideService(Console.Console, { ...console, log: () => {} }),
    Effect.provideService(CliConfig.CliConfig, {
      builtIns: [GlobalFlag.Help, GlobalFlag.Version, GlobalFlag.Completions],
    }),
    Effect.match({ onSuccess: () => [], onFailure: (error) => error._tag === "ShowHelp" ? error.errors : [error] }),
  ));
}

/** A sentence may name a command without all that it requires. */
async function faultsOf(line: string, inSentence = false): Promise<Array<string>> {
  const errors = (await Promise.all(callsIn(line).map(errorsOf))).flat();
  return errors.filter(({ _tag }) => !(inSentence && _tag.startsWith("Missing"))).map(({ _tag }) => `${line}: ${_tag}`);
}

/** For a span that leaves out `harness`, as in `task-list --ready`. */
function unknownFlags(span: string): Array<string> {
  const spec = SPECS.findLast(({ path }) => span.startsWith(`${path.slice(1).join(" ")} `));
  const flags = span.split(" -- ")[0]?.match(/(?<= --)[\w-]+/g) ?? [];
  return flags.filter((flag) => spec?.flags.every(({ name }) => name !== flag)).map((flag) => `${span}: no --${flag}`);
}

async function faultsIn(page: Page): Promise<Array<string>> {
  const faults: Array<string> = [];
  for (const node of page.nodes) {
    const found = node.type === "inlineCode"
      ? [...await faultsOf(node.value, true), ...unknownFlags(node.value)]
      : node.type === "code" && node.lang !== "console" && node.lang !== "text"
      ? (await Promise.all(node.value.replaceAll("\\\n", " ").split("\n").map((line) => faultsOf(line)))).flat()
      : [];
    faults.push(...found.map((fault) => `${placeOf(page, node)} ${fault}`));
  }
  return faults;
}

Deno.test("docs/commands.md is up to date", async () => {
  const isFresh = Deno.readTextFileSync(sourcePath("docs/commands.md")) === await commandReference();
  assert(isFresh, "A command's definition has changed. Run: npm run docs");
});

Deno.test("every example in --help parses", async () => {
  const examples = SPECS.flatMap(({ examples }) => examples.map(({ command }) => command));
  assert(examples.length > 0 && examples.every((line) => callsIn(line).length > 0));
  assert.deepEqual((await Promise.all(examples.map((line) => faultsOf(line)))).flat(), []);
});

Deno.test("every command line in the docs, the skill, the templates and the presets parses", async () => {
  const pages = [...manual(), ...pagesIn("templates/"), ...pagesIn("presets/")];
  assert.deepEqual((await Promise.all(pages.map(faultsIn))).flat(), []);
});

Deno.test("a wrong command line in a page is found", async () => {
  const cases = {
    "`harness task-strat`": "UnknownSubcommand",
    "`harness check --stirct`": "UnrecognizedOption",
    "`harness start a --budget huge`": "InvalidValue",
    "`task-list --redy`": "no --redy",
    "```sh\ncd a && harness review add --backend 'a b' # --reviewer c --summary d\n```": "MissingOption",
  };
  for (const [text, fault] of Object.entries(cases)) {
    assert.match((await faultsIn(pageOf("a.md", text))).join("\n"), new RegExp(`^a.md:1 .*: ${fault}`), text);
  }
});
