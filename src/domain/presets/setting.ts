import { confine } from "../project/paths.ts";
import type { Literal, Named, Remark } from "./preset.ts";
import type { Node } from "./syntax.ts";

/** A file of the package that the manifest names. */
export interface NamedFile {
  readonly line: number;
  readonly key: string;
  readonly path: string;
}

/** What reading a manifest has turned up so far. */
export interface Notes {
  readonly failures: Array<Remark>;
  readonly warnings: Array<Remark>;
  readonly files: Array<NamedFile>;
}

/**
 * One key of a manifest, present or not. Reading it as the wrong type notes a failure and gives the default, so that
 * one pass finds every mistake.
 */
export class Setting {
  private readonly value: Node["value"] | undefined;

  constructor(private readonly notes: Notes, readonly key: string, private readonly line: number, node?: Node) {
    const value = node?.value;
    this.value = value === "" || (value instanceof Map && value.size === 0) ? undefined : value;
  }

  get isSet(): boolean {
    return this.value !== undefined;
  }

  get isMapping(): boolean {
    return this.value instanceof Map;
  }

  fail(message: string): void {
    this.notes.failures.push({ line: this.line, message: `${this.key || "the manifest"} ${message}` });
  }

  warn(message: string): void {
    this.notes.warnings.push({ line: this.line, message: `${this.key} ${message}` });
  }

  required(): this {
    if (!this.isSet || (Array.isArray(this.value) && this.value.length === 0)) this.fail("is required");
    return this;
  }

  private entries(): ReadonlyMap<string, Node> {
    if (this.value instanceof Map) return this.value;
    if (this.isSet) this.fail("must be a mapping");
    return new Map();
  }

  /** A key below this one. If it is absent, its failures are reported on this one's line. */
  get(name: string): Setting {
    const node = this.entries().get(name);
    return new Setting(this.notes, this.key === "" ? name : `${this.key}.${name}`, node?.line ?? this.line, node);
  }

  /** Reads every key of a mapping. */
  each<A>(read: (setting: Setting, name: string) => A): Named<A> {
    return Object.fromEntries([...this.entries().keys()].map((name) => [name, read(this.get(name), name)]));
  }

  /** A list's items. A single value is a list of one. */
  items(): Array<Setting> {
    if (this.value === undefined) return [];
    if (typeof this.value === "string" || this.value instanceof Map) return [this];
    return this.value.map((node) => new Setting(this.notes, this.key, node.line, node));
  }

  text(otherwise = ""): string {
    if (typeof this.value === "string") return this.value;
    if (this.isSet) this.fail("must be text");
    return otherwise;
  }

  texts(): Array<string> {
    return this.items().map((item) => item.text());
  }

  literal(): Literal | null {
    if (this.value === undefined) return null;
    if (Array.isArray(this.value)) return this.texts();
    const text = this.text();
    if (text === "true" || text === "false") return text === "true";
    return /^(?:0|-?[1-9]\d{0,14})$/.test(text) ? Number(text) : text;
  }

  oneOf<const A extends string>(choices: readonly [A, ...Array<A>]): A {
    const text = this.text(choices[0]);
    const choice = choices.find((choice) => choice === text);
    if (choice === undefined) this.fail(`must be one of ${choices.join(", ")}, not "${text}"`);
    return choice ?? choices[0];
  }

  boolean(): boolean {
    const text = this.text("false").toLowerCase();
    if (text !== "true" && text !== "false") this.fail(`must be true or false, not "${text}"`);
    return text === "true";
  }

  mustBeTrue(): true {
    if (this.text().toLowerCase() !== "true") this.fail("must be true");
    return true;
  }

  /** A relative path that stays inside `folder`, which is named for the message. Empty if it does not. */
  pathIn(folder: string, otherwise = ""): string {
    const text = this.text(otherwise);
    const path = confine(text) ?? "";
    if (path === "" && text !== "") this.fail(`must be a path inside ${folder}, not "${text}"`);
    return path;
  }

  packageFile(): string {
    const path = this.pathIn("the preset");
    if (path !== "") this.notes.files.push({ line: this.line, key: this.key, path });
    return path;
  }
}
