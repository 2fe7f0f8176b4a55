import { Rules } from "../../domain/redaction/rules.ts";

export { redactProse, redactText, redactWords } from "../../domain/redaction/text.ts";

let known: Rules | undefined;

/** The redaction rules, with the secrets of this process's environment. */
export const rules = (): Rules => known ??= new Rules(Deno.env.toObject());

export const home = (): string => Deno.env.get("HOME") ?? Deno.env.get("USERPROFILE") ?? "";
