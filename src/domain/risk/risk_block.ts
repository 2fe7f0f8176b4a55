// The `risk:` block of contract.yaml is the tool's, and the rest is the user's. Neither needs a YAML parser to tell.
import { yamlWordingOf } from "../contracts/wording.ts";
import { digest } from "../digest.ts";
import { applySplices } from "../markdown/splice.ts";
import type { Level } from "./levels.ts";

const RISK_BLOCK = /(?<=^|[\r\n]|^\uFEFF)risk:.*(?:(?:\r\n?|\n)[ \t]+\S.*)*/;

export const statedLevel = (contract: string): string =>
  /\blevel:\s*["']?(\w+)/.exec(RISK_BLOCK.exec(contract)?.[0] ?? "")?.[1]?.toUpperCase() ?? "";

/** Stands for what the contract demands, whatever its risk block says. */
export const termsDigest = (contract: string): string => digest(yamlWordingOf(contract.replace(RISK_BLOCK, "")));

export function withRisk(contract: string, level: Level, ratings: Readonly<Record<string, string>>): string {
  const text = `risk:\n  level: ${level}\n  dimensions: { ${
    Object.entries(ratings).map((pair) => pair.join(": ")).join(", ")
  } }`;
  const old = RISK_BLOCK.exec(contract);
  const start = old?.index ?? contract.trimEnd().length;
  return applySplices(contract, [{
    start,
    end: start + (old?.[0].length ?? 0),
    text: old ? text : `${start > 0 ? "\n" : ""}${text}${start === contract.length ? "\n" : ""}`,
  }]);
}
