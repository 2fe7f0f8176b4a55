// Edits someone else's JSON by splices. The parser's own edits would also lay out the neighbouring lines anew.
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { unlessTooDeep } from "../objects.ts";
import { Unreadable } from "../errors.ts";
import { applySplices } from "../markdown/splice.ts";
import { lineAt } from "../text.ts";

export type { Node };

const endOf = ({ offset, length }: Node): number => offset + length;

/** Of two equal keys the last counts, as it does for the agent. */
export const member = (node: Node | undefined, key: string): Node | undefined =>
  node?.type === "object"
    ? node.children?.findLast((one) => one.children?.[0]?.value === key)?.children?.[1]
    : undefined;

export const itemsOf = (node: Node | undefined): Array<Node> => node?.type === "array" ? node.children ?? [] : [];

export const valueOf = (node: Node | undefined): unknown => node && getNodeValue(node);

const COMMENTS = /\/\/[^\r\n]*|\/\*[^]*?\*\//g;

export class JsonFile {
  readonly text: string;
  readonly root: Node;

  /** A blank file is an empty object. Throws `Unreadable`. */
  constructor(readonly file: string, text: string, readonly comments: boolean) {
    this.text = text.trim() === "" ? "{}\n" : text;
    const errors: Array<ParseError> = [];
    const parsed = unlessTooDeep(() => ({
      root: parseTree(this.text.replace(/^\uFEFF/, " "), errors, { disallowComments: !comments }),
    }));
    if (parsed === undefined) throw this.error(0, "This is nested too deeply", "Correct the JSON.");
    const { root } = parsed;
    const [first] = errors;
    if (first !== undefined || root === undefined) {
      const fault = printParseErrorCode(first?.error ?? 4).replace(/\B[A-Z]/g, " $&").toLowerCase();
      const comma = /,\s*$/.test(this.text.slice(0, first?.offset)) &&
        /[\]}]/.test(this.text[first?.offset ?? 0] ?? "");
      const reason = comma ? "a comma after the last item" : fault.replace("invalid comment token", "a comment");
      throw this.error(first?.offset ?? 0, `This is not JSON that the agent can read: ${reason}`, "Correct the JSON.");
    }
    this.root = root;
    if (root.type !== "object") throw this.error(root.offset, "The settings are not an object", "Write them as { … }.");
  }

  error(offset: number, reason: string, hint: string): Unreadable {
    return new Unreadable({ file: this.file, line: lineAt(this.text, offset), reason, hint });
  }

  /** A member that must be of one type, and the only one of its name, if it is there. Throws `Unreadable`. */
  typed(parent: Node | undefined, key: string, type: "object" | "array"): Node | undefined {
    const node = member(parent, key);
    if (node && parent?.children?.find((one) => one.children?.[0]?.value === key) !== node.parent) {
      throw this.error(node.offset, `"${key}" is given twice, and the first does not count`, "Join the two.");
    }
    if (node === undefined || node.type === type) return node;
    throw this.error(node.offset, `"${key}" is not an ${type}`, `Write it as ${type === "array" ? "[ … ]" : "{ … }"}.`);
  }

  #indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.text.slice(0, offset).split(/[\r\n]/).at(-1) ?? "")?.[0] ?? "";
  }

  /** The text with a last item in an array or, given a key, a last member in an object, laid out as the others are. */
  append(container: Node, value: unknown, key?: string): string {
    const { text } = this;
    const last = container.children?.at(-1);
    const inside = text.slice(container.offset + 1, endOf(container) - 1);
    const isCompact = !/[\r\n]/.test(text.slice(this.root.offset, endOf(this.root))) && this.root.children?.length;
    const inline = isCompact || (inside.trim() !== "" && !/[\r\n]/.test(inside));
    const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
    const outer = this.#indentAt(container.offset);
    const indent = last && /[\r\n]/.test(text.slice(container.offset, last.offset))
      ? this.#indentAt(last.offset)
      : outer + unit;
    const name = key === undefined ? "" : `${JSON.stringify(key)}:${inline ? "" : " "}`;
    const added = inline
      ? name + JSON.stringify(value)
      : `\n${name}${JSON.stringify(value, null, unit)}`.replaceAll("\n", `\n${indent}`);
    // After any comment, so that it stays beside what it is about.
    const at = container.offset + 1 + inside.trimEnd().length;
    const closing = inline || /[\r\n]/.test(inside) ? "" : `\n${outer}`;
    return applySplices(text, [
      ...last ? [{ start: endOf(last), end: endOf(last), text: "," }] : [],
      { start: at, end: at, text: added + closing },
    ]);
  }

  replace(node: Node, value: string): string {
    return applySplices(this.text, [{ start: node.offset, end: endOf(node), text: JSON.stringify(value) }]);
  }

  /** Whether a container holds nothing but `node`, not even a comment. */
  holdsOnly(container: Node, node: Node): boolean {
    const around = this.text.slice(container.offset, node.offset) + this.text.slice(endOf(node), endOf(container));
    return container.children?.length === 1 && around.search(COMMENTS) < 0;
  }

  /** The text without a value, and without the containers that this leaves empty. Blank if nothing is left. */
  remove(value: Node): string {
    const node = value.parent?.type === "property" ? value.parent : value;
    const { text } = this;
    const container = node.parent;
    if (container === undefined) {
      const isAlone = (text.slice(0, node.offset) + text.slice(endOf(node))).trim() === "";
      return isAlone ? "" : `${text.slice(0, node.offset)}{}${text.slice(endOf(node))}`;
    }
    if (this.holdsOnly(container, node)) return this.remove(container);
    const siblings = container.children ?? [];
    const index = siblings.indexOf(node);
    const [left, right] = siblings[index + 1] ? [node, siblings[index + 1]] : [siblings[index - 1], node];
    const between = left && right ? text.slice(endOf(left), right.offset) : "";
    const comma = left && endOf(left) + between.replace(COMMENTS, (comment) => " ".repeat(comment.length)).indexOf(",");
    const before = text.slice(0, node.offset).trimEnd();
    // A comment that runs to the end of its line must not swallow what follows.
    const joins = before.split(/[\r\n"]/).at(-1)?.includes("//") && !/^,?[ \t]*[\r\n]/.test(text.slice(endOf(node)));
    return applySplices(text, [
      ...comma === undefined ? [] : [{ start: comma, end: comma + 1, text: "" }],
      { start: joins ? node.offset : before.length, end: endOf(node), text: "" },
    ]);
  }
}
