// A preset's own flags are known only once the preset is, so they are turned into `--input name=value` before parsing.
import type * as Command from "effect/cli/Command";
import * as CommandSpec from "effect/cli/CommandSpec";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import { asText } from "../domain/objects.ts";
import { openLibrary, openPreset } from "../app/presets/open.ts";
import { type Input, type Named, presetId } from "../domain/presets/preset.ts";
import { inProject } from "./in_project.ts";

/** A flag with its value, or an argument. `words` are as they were typed. */
interface Item {
  readonly flag: string | undefined;
  readonly value: string;
  readonly words: ReadonlyArray<string>;
}

/** `takesValue` says whether a flag takes the word after it. */
function itemsOf(args: ReadonlyArray<string>, takesValue: (flag: string, next: string) => boolean): Array<Item> {
  const items: Array<Item> = [];
  for (let index = 0; index < args.length; index++) {
    const [word = "", next] = args.slice(index);
    if (word === "--") return [...items, { flag: word, value: "", words: args.slice(index) }];
    const [, flag, joined] = /^(--[^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    const isPair = flag !== undefined && joined === undefined && next !== undefined && takesValue(flag, next);
    items.push({
      flag,
      value: flag === undefined ? word : isPair ? next : joined ?? "",
      words: isPair ? [word, next] : [word],
    });
    if (isPair) index++;
  }
  return items;
}

const looksLikePath = ({ flag, value }: Item): boolean => flag === undefined && /^\.|[\\/]/.test(value);

/** Until the preset's flags are known, the word after one may be its value or the project. So each is tried. */
const presetIn = Effect.fnUntraced(
  function* (id: string, maybeTargets: ReadonlyArray<string>, target: string | undefined) {
    const openIn = (target: string | undefined) => inProject({ target, noCache: true }, "anywhere")(openPreset(id));
    for (const word of target === undefined ? maybeTargets.toReversed() : []) {
      const found = yield* Effect.catchIf(openIn(word), ({ code }) => code !== "preset-invalid", () => Effect.void);
      if (found !== undefined) return found;
    }
    return yield* openIn(target);
  },
);

const targetInFile = (file: string) =>
  Effect.flatMap(
    openLibrary,
    Effect.fnUntraced(function* (library) {
      return yield* library.realFolder(asText((yield* library.readJson(file)).target));
    }),
  ).pipe(inProject({ target: undefined, noCache: true }, "anywhere"));

export const withPresetFlags = Effect.fnUntraced(function* (harness: Command.Command.Any, args: ReadonlyArray<string>) {
  const path = args.slice(0, args[0] === "preset" ? 2 : 1);
  const own = Option.getOrUndefined(CommandSpec.resolve(harness, ["harness", ...path]))?.flags ?? [];
  if (!own.some(({ name }) => name === "input")) return args;
  const ownFlag = (flag: string | undefined) => own.find(({ name }) => `--${name}` === flag);
  const read = (inputs: Named<Input>): Array<Item> =>
    itemsOf(args.slice(path.length), (flag, next) => {
      const known = ownFlag(flag);
      if (known !== undefined) return known.type._tag !== "Boolean";
      return !next.startsWith("--") &&
        Object.values(inputs).some((input) => input.flag === flag && input.type !== "flag");
    });

  const rough = read({});
  const valueOf = (flag: string): string | undefined => rough.findLast((item) => item.flag === flag)?.value;
  const words = rough.filter(({ flag }) => flag === undefined).map(({ value }) => value);
  const [id, action] = path.length === 2 ? words : [valueOf("--preset")];
  if (!id || presetId(id) === "none") return args;
  const target = valueOf("--target");
  const { preset } = yield* presetIn(id, words.slice(path.length === 2 ? 2 : 0), target);
  const inputs = path.length === 2 ? preset.actions[presetId(action ?? "") ?? ""]?.inputs ?? {} : preset.inputs;

  const items = read(inputs);
  const given = items.flatMap((item) =>
    Object.entries(inputs).filter(([, { flag }]) => flag === item.flag).map(([name, input]) => ({ name, input, item }))
  );
  const added = given.map(({ name, input, item }) => `--input=${name}=${item.value || (input.type === "flag" || "")}`);
  const session = given.find(({ input, item }) => input.targetFromSession && item.value !== "");
  const hasTarget = target !== undefined || items.some(looksLikePath) || items.filter(({ flag }) => !flag).length > 1;
  const implied = session && !hasTarget ? yield* targetInFile(session.item.value) : undefined;
  // A flag that the command has too, such as --title, serves both.
  const kept = items.filter((item) => ownFlag(item.flag) !== undefined || !given.some((one) => one.item === item));
  return [...path, ...added, ...implied ? [`--target=${implied}`] : [], ...kept.flatMap(({ words }) => words)];
});
