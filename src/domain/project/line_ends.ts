import { Unreadable } from "../errors.ts";
import { lineAt } from "../text.ts";

/** Git and the YAML and TOML parsers take no CR alone for a line end, and do not say so. Throws `Unreadable`. */
export function refuseBareCarriageReturn(file: string, text: string): void {
  const at = text.search(/\r(?!\n)/);
  if (at < 0) return;
  throw new Unreadable({
    file,
    line: lineAt(text, at),
    reason: "This line ends in a carriage return (CR) alone",
    hint: "Save the file with LF or CRLF line ends.",
  });
}
