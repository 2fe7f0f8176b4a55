// The skill, and the block in an instruction file.
import INSTRUCTIONS from "../../../templates/agents/instructions.md" with { type: "text" };
import SKILL from "../../../templates/agents/SKILL.md" with { type: "text" };
import { applySplices } from "../markdown/splice.ts";
import { wordingOf } from "../markdown/wording.ts";
import { contentHash } from "../project/projections.ts";
import { withLf, withoutBom } from "../text.ts";
import { blockOf, findBlock, withoutParagraph, withParagraph } from "./block.ts";
import type { Part } from "./part.ts";

/** The last line is a hash of the rest, which tells an earlier version's skill from one that someone has edited. */
const stamped = (body: string): string => `${body}<!-- harness ${contentHash(body).slice(0, 8)} -->\n`;

export const skillPart = (file: string): Part => ({
  name: "skill",
  file,
  standing(written) {
    const text = withLf(withoutBom(written));
    if (text.trim() === "") return "missing";
    if (wordingOf(text) === wordingOf(stamped(SKILL))) return "current";
    return text === stamped(text.replace(/(?<![^\n])[^\n]*\n$/, "")) ? "stale" : "custom";
  },
  add: () => stamped(SKILL),
  remove: () => "",
});

const BLOCK = blockOf(INSTRUCTIONS);

export const instructionsPart = (file: string): Part => ({
  name: "instructions",
  file,
  standing(text) {
    const block = findBlock(file, text);
    if (block === undefined) return "missing";
    return wordingOf(text.slice(block.start, block.end)) === wordingOf(BLOCK) ? "current" : "stale";
  },
  add(text) {
    const block = findBlock(file, text);
    return block ? applySplices(text, [{ ...block, text: BLOCK }]) : withParagraph(text, BLOCK);
  },
  remove(text) {
    const block = findBlock(file, text);
    return block ? withoutParagraph(text, block) : text;
  },
});
