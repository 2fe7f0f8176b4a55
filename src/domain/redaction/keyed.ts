// Secrets known by the name before them: `password=…`, `"apiKey": "…"`, `--token …`.
// deno-lint-ignore-file no-control-regex
import { byteSet, type Cursor, END, type Rule, ruleAt, type Secret } from "./cursor.ts";

const KEYS = [
  ...["password", "passwd", "passphrase", "pwd", "secret", "token", "api key"],
  ...["api", "access", "private", "secret"].flatMap((kind) => [`${kind}key`, `${kind}_key`, `${kind}-key`]),
  "secret_key_base",
];

const BARE = byteSet(/[^\x00-\x20"\x7f]/);
const FIRST_WORD = byteSet(/[^\x00-\x20"\x7f,;)}]/);
const LINE = byteSet(/[^\r\n]/);
const LONGEST_QUOTED = 4096;
const LONGEST_HARMLESS = 48;

const STOCK_WORD =
  /^(true|false|yes|no|on|off|null|nil|none|undefined|string|str|number|boolean|required|missing|ok|pass(ed)?|fail(ed)?|skipped|bearer)[.:]?$/i;
const STAND_IN = /^(\W*|\[REDACTED\]|<[\w -]+>|\$[A-Z_][A-Z0-9_]*|\$\{\w+\}?|\$\(.*|%\w+%)$/;

/** Whether a value is plainly no secret: `null`, `***`, `$TOKEN`, a count of tokens, the working folder. */
function isHarmless(key: string, value: string): boolean {
  if (key === "token" && /^(\d{1,5}|'?.'?)$/.test(value)) return true;
  if (key === "pwd" && /^(\/|[A-Za-z]:\\)/.test(value)) return true;
  return STOCK_WORD.test(value) ||
    (STAND_IN.test(value) && !/[^\x00-\x7f]/.test(value) && !/^[^\w*.]{6,}$/.test(value));
}

/** What comes before the key in an option that takes a value: `--access-` does, `--no-` does not. */
const isOption = (before: string): boolean =>
  /(^|[^\w-]|\x1b\[[\d;]*m)--?(?!(no|ask|show|skip|use|with)-)(\w[\w-]*)?$/.test(before);

function quotedValue(cursor: Cursor, key: string, quote: string): Secret | undefined {
  cursor.skipDecoration(false);
  cursor.mark();
  while (cursor.at - cursor.start < LONGEST_QUOTED) {
    const end = cursor.at;
    if (LINE[cursor.peek()] !== 1 || cursor.take(quote)) {
      const harmless = end - cursor.start <= LONGEST_HARMLESS &&
        isHarmless(key, cursor.since(cursor.start).slice(0, end - cursor.start));
      return harmless ? undefined : { end };
    }
    cursor.take("\\");
    if (cursor.peek() !== END) cursor.at++;
  }
  return { end: cursor.at, rest: LINE };
}

function value(cursor: Cursor, key: string): Secret | undefined {
  const quote = ['"', "'", "`", '\\"'].find((mark) => cursor.take(mark));
  if (quote !== undefined) return quotedValue(cursor, key, quote);
  cursor.mark();
  if (cursor.take('{"') || cursor.take("[{")) return undefined;
  cursor.skip(FIRST_WORD, LONGEST_HARMLESS);
  const word = cursor.since(cursor.start);
  // In `null,"next"` the value has ended; in `!;kQ7` it has not.
  const goesOn = !/\w/.test(word) && cursor.skip(BARE, 8) > 2;
  return !goesOn && isHarmless(key, word) ? undefined : { end: cursor.at, rest: BARE };
}

/** Passes what joins a key to its value, and says whether a value follows. */
function separator(cursor: Cursor): boolean {
  cursor.skipDecoration(false);
  const quoted = cursor.take('"') || cursor.take("'") || cursor.take('\\"');
  if (quoted) cursor.take("]");
  const spaced = cursor.skipDecoration();
  if (cursor.take("::") || cursor.take("==")) return false;
  if (cursor.take("=>") || cursor.take(":=") || cursor.take("=")) {
    // `TOKEN= make` sets nothing, but then `password= x` is as likely, so only a variable's name is spared.
    const emptyVariable = !spaced && cursor.peek() === 32 && /[A-Z]=$/.test(cursor.since(cursor.at - 2));
    cursor.skipDecoration();
    return !emptyVariable;
  }
  // A name such as `test:token:unit` or `src/token:12` has no value.
  if (cursor.take(":")) return cursor.skipDecoration() || quoted || !/(\/|(^|\s)[\w:-]*:)[\w-]*$/.test(cursor.before());
  return spaced && !quoted && isOption(cursor.before()) && cursor.peek() !== 45;
}

export const keyedRules: ReadonlyArray<Rule> = KEYS.map((key) =>
  ruleAt(key, (cursor) => cursor.takeAnyCase(key) && separator(cursor) ? value(cursor, key) : undefined)
);

/** Whether a whole word of a command line, given under this name, is a secret. */
export function isSecretArgument(name: string, word: string): boolean {
  const key = KEYS.find((key) => name.toLowerCase().endsWith(key));
  if (key === undefined || isHarmless(key, word)) return false;
  return !name.startsWith("-") || isOption(name.slice(0, -key.length));
}
