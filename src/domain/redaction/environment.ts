// Secrets known by their value, which an environment variable holds.
import type { Rule } from "./cursor.ts";

const SECRET_NAME =
  /(TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL|APIKEY)S?(?![A-Z])|_(KEY|PWD|PAT)(?![A-Z])|(^|_)(PASS|AUTH)$/;
const ABOUT_A_SECRET =
  /_(FILE|PATH|DIR|SOCK|URL|URI|ENDPOINT|HOST|NAME|ID|TYPE|USER|USERNAME|HELPER|PROVIDER|BACKEND|STORE|TTL)$|PUBLIC|(CACHE|SORT|PARTITION|PRIMARY|CONFIG)_KEY/;
const STOCK_VALUE = /^(password|postgres|changeme|disabled|required|optional|undefined|localhost|development|(.)\2*)$/i;

const SHORTEST_VALUE = 8;
const SHORTEST_LINE = 16;

/** Base64 may start with a slash too. */
const isPath = (value: string): boolean =>
  /^(~?\/|\.\.?\/|[A-Za-z]:\\)[^\n]*$/.test(value) &&
  !(/^[A-Za-z0-9+/=]{24,}$/.test(value) && value.replace(/[^A-Z]/g, "").length > value.length / 5);

function isSecret(name: string, value: string): boolean {
  const upper = name.toUpperCase();
  return SECRET_NAME.test(upper) && !ABOUT_A_SECRET.test(upper) &&
    value.length >= SHORTEST_VALUE && !STOCK_VALUE.test(value) && !isPath(value);
}

/** The ways a program prints a value: as it is, in JSON, in a URL, with other line ends, or line by line. */
const spellings = (value: string): ReadonlyArray<string> => [
  value,
  JSON.stringify(value).slice(1, -1),
  encodeURIComponent(value.toWellFormed()),
  value.replace(/\r?\n/g, "\r\n"),
  ...value.split("\n").map((line) => line.trim()).filter((line) =>
    line.length >= SHORTEST_LINE && !/^-----/.test(line)
  ),
];

function literal(text: string): Rule {
  const anchor = new TextEncoder().encode(text);
  return {
    anchor,
    find: (cursor) => {
      cursor.mark();
      return anchor.every((byte, index) => cursor.peek(index) === byte)
        ? { end: cursor.at + anchor.length }
        : undefined;
    },
  };
}

export function environmentRules(environment: Readonly<Record<string, string>>): ReadonlyArray<Rule> {
  const texts = Object.entries(environment)
    .flatMap(([name, value]) => isSecret(name, value.trim()) ? spellings(value.trim()) : []);
  return [...new Set(texts)].map(literal);
}
