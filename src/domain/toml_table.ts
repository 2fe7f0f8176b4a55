import * as Predicate from "effect/Predicate";
import { parse as parseToml, TomlError } from "smol-toml";
import { Unreadable } from "./errors.ts";
import { MAX_SETTINGS_LENGTH, OVER_SETTINGS } from "./project/limits.ts";
import { refuseBareCarriageReturn } from "./project/line_ends.ts";
import { suggest } from "./suggest.ts";
import { withLf, withoutBom } from "./text.ts";
import type { Place } from "./profiles/profile.ts";

/** TOML's integers have 64 bits, and another tool's settings may use them all. */
const parse = (text: string) => parseToml(text, { integersAsBigInt: "asNeeded" });

type Values = Readonly<Record<string, unknown>>;
type KeyPath = ReadonlyArray<string | number>;

const isTable = (value: unknown): value is Values => Predicate.isObject(value) && !(value instanceof Date);

const valueAt = (values: unknown, path: KeyPath): unknown =>
  path.reduce((value, key) => value instanceof Object || isTable(value) ? (value as Values)[key] : undefined, values);

/** How much is parsed in search of a line, before the error goes without one. */
const MOST_REREAD = 16 * MAX_SETTINGS_LENGTH;

/** The parser gives no positions, so this bisects for the shortest run of lines in which the key exists. */
function lineOf(text: string, path: KeyPath): number {
  const lines = text.split("\n");
  let reread = 0;
  /** The document as far as the last statement that ends within `count` lines. */
  const upTo = (count: number): { count: number; values: Values } => {
    for (; reread < MOST_REREAD; count--) {
      const start = `${lines.slice(0, count).join("\n")}\n`;
      reread += start.length;
      try {
        return { count, values: parse(start) };
      } catch { /* The cut fell inside a value. */ }
    }
    return { count: -1, values: {} };
  };
  let [without, within] = [0, lines.length];
  while (within - without > 1) {
    const middle = (without + within) >> 1;
    if (valueAt(upTo(middle).values, path) === undefined) without = middle;
    else within = middle;
  }
  return upTo(without).count + 1;
}

/** A table of a TOML file. Whatever is not as asked for throws `Unreadable`, with its line. */
export class TomlTable {
  private constructor(
    readonly file: string,
    private readonly source: string,
    private readonly path: KeyPath,
    private readonly values: Values,
  ) {}

  static parse(file: string, text: string): TomlTable {
    if (text.length > MAX_SETTINGS_LENGTH) {
      throw new Unreadable({ file, line: 0, reason: OVER_SETTINGS, hint: "Shorten it." });
    }
    refuseBareCarriageReturn(file, text);
    const source = withLf(withoutBom(text));
    try {
      return new TomlTable(file, source, [], parse(source));
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      const reason = error.message.split("\n", 1)[0] ?? "";
      throw new Unreadable({ file, line: error.line, reason, hint: "Correct the TOML." });
    }
  }

  get keys(): Array<string> {
    return Object.keys(this.values);
  }

  has(key: string): boolean {
    return Object.hasOwn(this.values, key);
  }

  /** Where a key is or, if it is missing, the table. */
  place(key: string): Place {
    return { file: this.file, line: () => lineOf(this.source, this.has(key) ? [...this.path, key] : this.path) };
  }

  error(key: string, reason: string, hint: string): Unreadable {
    return new Unreadable({ file: this.file, line: this.place(key).line(), reason, hint });
  }

  /** Refuses any other key: a mistyped `required_when` would otherwise require nothing. */
  only(known: ReadonlyArray<string>): this {
    const key = this.keys.find((key) => !known.includes(key));
    if (key === undefined) return this;
    const [near] = suggest(key.toLowerCase(), known, String);
    const hint = near ? `Did you mean ${near}?` : `The keys here are: ${known.join(", ")}`;
    throw this.error(key, `${JSON.stringify(key)} is not a key of this table`, hint);
  }

  #get<A>(key: string, is: (value: unknown) => value is A, kind: string, form: string): A | undefined {
    if (!this.has(key)) return undefined;
    const value = this.values[key];
    if (is(value)) return value;
    throw this.error(key, `${key} is not ${kind}`, `Write it as ${form}`);
  }

  text(key: string): string | undefined {
    return this.#get(key, (value) => typeof value === "string", "text", `${key} = "text"`);
  }

  needed(key: string): string {
    const value = this.text(key);
    if (value?.trim()) return value;
    throw this.error(key, `${key} is ${value === undefined ? "missing" : "empty"}`, `Give this table ${key} = "…"`);
  }

  oneOf<A extends string | number | boolean>(key: string, choices: ReadonlyArray<A>): A | undefined {
    const listed = choices.map((choice) => JSON.stringify(choice));
    const is = (value: unknown): value is A => choices.includes(value as A);
    return this.#get(key, is, listed.join(" or "), `${key} = ${listed[0]}`);
  }

  /** A lone text counts as a list of one. */
  list(key: string): Array<string> {
    const is = (value: unknown): value is string | Array<string> =>
      (Array.isArray(value) ? value : [value]).every((item) => typeof item === "string");
    return [this.#get(key, is, "a list of texts", `${key} = ["one", "two"]`) ?? []].flat();
  }

  #header(key: string): string {
    return [...this.path.filter((part) => typeof part === "string"), key].join(".");
  }

  table(key: string): TomlTable | undefined {
    const values = this.#get(key, isTable, "a table", `[${this.#header(key)}]`);
    return values && new TomlTable(this.file, this.source, [...this.path, key], values);
  }

  tables(key: string): Array<TomlTable> {
    const is = (value: unknown): value is Array<Values> => Array.isArray(value) && value.every(isTable);
    return (this.#get(key, is, "a list of tables", `[[${this.#header(key)}]]`) ?? [])
      .map((values, index) => new TomlTable(this.file, this.source, [...this.path, key, index], values));
  }
}
