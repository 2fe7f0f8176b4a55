import { Rules } from "../../domain/redaction/rules.ts";

export { redactText, redactWords } from "../../domain/redaction/text.ts";

let known: Rules | undefined;

/** The redaction rules, with the secrets of this process's environment. */
export const rules = (): Rules => known ??= new Rules(Deno.env.toObject());
