// The part of .gitattributes that has Git keep both sides' lines of the files that branches share.
import type { Draft } from "../changes/draft.ts";
import { applySplices } from "../markdown/splice.ts";
import { FILE } from "../tasks/files.ts";
import { ATTRIBUTES_FILE, closeoutIndexOf, type Layout, tablesOf } from "./layout.ts";
import { refuseBareCarriageReturn } from "./line_ends.ts";
import { outermost } from "./paths.ts";

const BEGIN = "# harness: begin. `harness init` rewrites these lines; put your own below them.";
const END = "# harness: end";
/** Only our own kind of line may lie between the two, so that a lost end never costs the user theirs. */
const BLOCK = /(?<=^\uFEFF?)# harness: begin\b.*(?:\r?\n.* merge=union)*(?:\r?\n# harness: end\b)?/m;

const literal = (path: string): string => `/${path.replace(/[\\*?[]/g, "\\$&")}`;

const ruleFor = (pattern: string): string => `${/[\s"]/.test(pattern) ? JSON.stringify(pattern) : pattern} merge=union`;

function unionPatterns(layout: Layout): Array<string> {
  const tables = [
    layout.ledger,
    layout.closeoutTable ?? closeoutIndexOf(layout),
    layout.moduleRegistry,
    ...Object.values(tablesOf(layout)),
  ];
  const roots = [layout.planningRoot, ...layout.taskRoots.map(({ folder }) => folder), layout.releaseArchives ?? []]
    .flat().filter((root) => root !== "" && root !== ".");
  return [
    ...tables.map(literal),
    `${literal(layout.modulesRoot)}/*/module_plan.md`,
    ...outermost(roots).flatMap((root) =>
      [FILE.progress, FILE.events, FILE.evidence].map((file) => `${literal(root)}/**/${file}`)
    ),
  ];
}

export function withUnionRules(text: string, layout: Layout): string {
  refuseBareCarriageReturn(ATTRIBUTES_FILE, text);
  const block = [BEGIN, ...unionPatterns(layout).map(ruleFor), END].join("\n");
  const old = BLOCK.exec(text);
  const gap = text === "" ? "" : text.endsWith("\n") ? "\n" : "\n\n";
  return applySplices(text, [
    old === null
      ? { start: text.length, end: text.length, text: `${gap}${block}\n` }
      : { start: old.index, end: old.index + old[0].length, text: block },
  ]);
}

/** Git does not follow a link there, so one is left alone. Throws `Unreadable`. */
export function planUnionMerging(draft: Draft, layout: Layout): void {
  if ((draft.kind(ATTRIBUTES_FILE) ?? "file") !== "file") return;
  draft.share(ATTRIBUTES_FILE, (text) => withUnionRules(text ?? "", layout));
}
