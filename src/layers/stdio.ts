export type Stream = "stdout" | "stderr";

/** Control characters that a file or an argument brought along would command the terminal instead of showing. */
// deno-lint-ignore no-control-regex
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

const COLOURS = { red: 31, green: 32, yellow: 33, dim: 2 } as const;
export type Colour = keyof typeof COLOURS;

export const isTerminal = (stream: Stream | "stdin"): boolean => Deno[stream].isTerminal();

/**
 * Writes text with its control characters spelled out, which leaves JSON as JSON. On a terminal, what `highlights`
 * match is coloured. A reader that has gone, as after `| head`, is no error.
 */
export function write(stream: Stream, text: string, highlights: ReadonlyArray<readonly [RegExp, Colour]> = []): void {
  let shown = text.replace(CONTROLS, escaped);
  if (highlights.length > 0 && isTerminal(stream) && !Deno.noColor && Deno.env.get("TERM") !== "dumb") {
    for (const [pattern, colour] of highlights) shown = shown.replace(pattern, `\x1b[${COLOURS[colour]}m$&\x1b[0m`);
  }
  const bytes = new TextEncoder().encode(shown);
  try {
    for (let done = 0; done < bytes.length;) done += Deno[stream].writeSync(bytes.subarray(done));
  } catch (error) {
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  }
}
