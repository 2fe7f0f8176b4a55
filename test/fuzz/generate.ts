// Texts that are built from a format's grammar, and so get past the syntax that a mutation mostly breaks.
import { stringify as toToml } from "smol-toml";
import type { Dice } from "../support/dice.ts";

export type Generator = (dice: Dice, sample: string) => string;

const wordsOf = (text: string): Array<string> => text.match(/[\w.-]+/g) ?? ["a"];

function anyValue(dice: Dice, words: ReadonlyArray<string>, depth = 0): unknown {
  const inner = () => anyValue(dice, words, depth + 1);
  const key = () => dice.pick(dice.chance(0.8) ? words : ["toString", "__proto__"]);
  if (depth < 3 && dice.chance(0.2)) return dice.chance(0.2) ? [] : dice.some(3, inner);
  if (depth < 3 && dice.chance(0.3)) return Object.fromEntries(dice.some(3, () => [key(), inner()]));
  return dice.pick<unknown>(
    dice.chance(0.5) ? words : [null, true, false, 0, -1, 1.5, 1e300, "", " ", "../x", "[", {}],
  );
}

/** The same value with one part, at any depth, replaced, left out or added. */
function altered(dice: Dice, value: unknown, words: ReadonlyArray<string>): unknown {
  const entries = typeof value === "object" && value !== null ? Object.entries(value) : [];
  if (entries.length === 0 || dice.chance(0.1)) return anyValue(dice, words);
  const at = dice.below(entries.length);
  const [key, item] = entries[at]!;
  const changed = dice.chance(0.8)
    ? entries.with(at, [key, altered(dice, item, words)])
    : dice.pick([entries.toSpliced(at, 1), [...entries, [dice.pick(words), anyValue(dice, words)] as const]]);
  return Array.isArray(value) ? changed.map(([, item]) => item) : Object.fromEntries(changed);
}

export const values =
  (parse: (text: string) => unknown, write: (value: unknown) => string): Generator => (dice, sample) =>
    write(dice.some(2, () => 0).reduce((value: unknown) => altered(dice, value, wordsOf(sample)), parse(sample)));

/** TOML has no null, and its top is a table. */
export const asToml = (value: unknown): string =>
  toToml({ ...JSON.parse(JSON.stringify(value, (_, item) => item ?? "")) });

export const jsonLines: Generator = (dice, sample) => {
  const lines = sample.trimEnd().split("\n");
  const at = dice.below(lines.length);
  return `${lines.with(at, values(JSON.parse, JSON.stringify)(dice, lines[at]!)).join("\n")}\n`;
};

/** The sample's own headings, labels and cells, in new blocks. */
export const markdown: Generator = (dice, sample) => {
  const lines = sample.split("\n").filter(Boolean);
  const cells = ["", "constructor", "a \\| b", "`|`", ...sample.split(/[|\n:]/).map((cell) => cell.trim())];
  const row = (width: number) => `| ${Array.from({ length: width }, () => dice.pick(cells)).join(" | ")} |`;
  const table = () => {
    const header = dice.pick(lines.filter((_, at) => lines[at + 1]?.includes("---"))) ?? row(3);
    const width = Math.max(1, header.split("|").length - 2);
    return [header, `|${" --- |".repeat(width)}`, ...dice.some(4, () => row(width + dice.below(3) - 1))].join("\n");
  };
  const block = (): string =>
    dice.pick<() => string>([
      table,
      () => dice.pick(lines) ?? "",
      () => dice.pick(lines.filter((line) => line.startsWith("#"))) ?? "",
      () => `${dice.pick(cells)}: ${dice.pick(cells)}`,
      () => dice.pick([`\`\`\`\n${table()}\n\`\`\``, `<!-- ${table()} -->`, `${dice.pick(cells)}\n---`]),
    ])();
  return dice.some(12, block).join(dice.pick(["\n", "\n\n"]));
};

export const junit: Generator = (dice, sample) => {
  const odd = ["", "test", "a > b", "ext:x", "../a.js", "/a.py", "a.b.C", "file:///%.js", "("];
  const texts = [...odd, ...sample.match(/(?<==")[^"]*/g)!];
  const tags = ["testsuite", "testcase", "testcase", "failure", "skipped", "error", "constructor"];
  const element = (tag: string, depth: number): string => {
    const attributes = ["name", "classname", "file"].filter(() => dice.chance(0.6))
      .map((name) => ` ${name}="${dice.pick(texts)}"`);
    const inside = depth > 3 || dice.chance(0.3) ? [] : dice.some(3, () => element(dice.pick(tags), depth + 1));
    return `<${tag}${attributes.join("")}>${inside.join("")}</${tag}>`;
  };
  return element("testsuites", 0);
};
