// Secrets known by their own shape: providers' tokens, HTTP credentials, passwords in URLs and private keys.
// deno-lint-ignore-file no-control-regex
import { ALPHANUMERIC, type ByteSet, byteSet, type Cursor, END, type Rule, ruleAt } from "./cursor.ts";

const URL_SAFE = byteSet(/[\w-]/);
const DOTTED = byteSet(/[\w.-]/);
const UPPER = byteSet(/[A-Z0-9]/);
const BASE64 = byteSet(/[A-Za-z0-9+/=]/);
const CREDENTIAL = byteSet(/[\w.~+/=-]/);

/** Prefixes, the bytes that follow, and how many of those it takes. */
const TOKENS: ReadonlyArray<readonly [string, ByteSet, number]> = [
  ["sk- ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", URL_SAFE, 12],
  ["glpat- glrt- gldt- hvs. hvb. ya29.", DOTTED, 20],
  ["xoxa- xoxb- xoxp- xoxr- xoxs- xapp- dckr_pat_ lin_api_ glsa_", URL_SAFE, 20],
  ["sk_live_ sk_test_ rk_live_ rk_test_ whsec_", ALPHANUMERIC, 16],
  ["npm_ hf_ gsk_ shpat_ shpss_ dop_v1_", ALPHANUMERIC, 30],
  ["AIza pypi-AgE", URL_SAFE, 35],
  ["AKIA ASIA", UPPER, 16],
  ["AGE-SECRET-KEY-", UPPER, 40],
  ["SG.", DOTTED, 60],
  ["eyJhbGci eyJ0eXAi eyJraWQi", DOTTED, 30],
  ["hooks.slack.com/services/", CREDENTIAL, 20],
];

/** A colour code, `\n` or `%3D` ends in a letter, and still no word. */
const startsWord = (cursor: Cursor): boolean =>
  /(^|[^A-Za-z0-9]|\x1b\[[\d;:]*[mK]|\\[nrt]|%[\dA-F]{2})$/.test(cursor.before(32));

const tokenRules = TOKENS.flatMap(([prefixes, rest, least]) =>
  prefixes.split(" ").map((prefix) =>
    ruleAt(prefix, (cursor) => {
      cursor.mark();
      const found = cursor.take(prefix) && cursor.skip(rest, least) === least;
      if (!found && !cursor.starved) return undefined;
      if (!startsWord(cursor)) return cursor.dismiss();
      return found ? { end: cursor.at, rest } : undefined;
    })
  )
);

function credential(cursor: Cursor, least: number) {
  if (!cursor.skipDecoration()) return undefined;
  cursor.mark();
  if (cursor.skip(CREDENTIAL, 16) < least) return undefined;
  const prose = /^authenticat(ion|ed)\.?$|^authori[sz]ation\.?$/i.test(cursor.since(cursor.start));
  return prose ? undefined : { end: cursor.at, rest: CREDENTIAL };
}

const bearer = ruleAt("bearer", (cursor) => cursor.takeAnyCase("bearer") ? credential(cursor, 12) : undefined);

const HEADER_JOINT = byteSet(/["'\\:=> ]/);

const authorization = ruleAt("authorization", (cursor) => {
  if (!cursor.takeAnyCase("authorization")) return undefined;
  cursor.skipDecoration(false);
  const from = cursor.at;
  for (let turn = 0; turn < 3; turn++) {
    cursor.skip(HEADER_JOINT, 8);
    cursor.skipDecoration();
  }
  const named = /[:=]/.test(cursor.since(from)) && ["basic", "token", "bearer"].some((it) => cursor.takeAnyCase(it));
  return named ? credential(cursor, 4) : undefined;
});

const USER = byteSet(/[^\x00-\x20"'<>/?#:@\\]/);
const PASSWORD = byteSet(/[^\x00-\x20"<>/@\\]/);

const urlCredentials = ruleAt("://", (cursor) => {
  if (!cursor.take("://")) return undefined;
  cursor.mark();
  // A long name with no password is a token.
  if (cursor.skip(USER, 256) >= 24 && cursor.peek() === 64) return { end: cursor.at };
  // The name may be an e-mail address.
  if (cursor.take("@")) cursor.skip(USER, 256);
  if (!cursor.take(":")) return undefined;
  cursor.mark();
  let end = cursor.start;
  for (let turn = 0; turn < 4; turn++) {
    cursor.skip(PASSWORD, 2048);
    if (!cursor.take("@")) break;
    end = cursor.at - 1;
  }
  if (end === cursor.start) return undefined;
  const standIn = /^(\$\{\w+\}|\$[A-Z_][A-Z0-9_]*|\*+|\[REDACTED\])@/.test(cursor.since(cursor.start));
  return standIn ? undefined : { end };
});

const LABEL = byteSet(/[A-Z0-9 ]/);
const LONGEST_KEY = 16 * 1024;

/** The lines between a key's first and last, whatever a logger put before each. The two themselves are kept. */
const privateKey = ruleAt("-----BEGIN", (cursor) => {
  if (!cursor.take("-----BEGIN")) return undefined;
  const label = cursor.at;
  cursor.skip(LABEL, 40);
  if (!cursor.since(label).includes("PRIVATE KEY") || !cursor.take("-----")) return undefined;
  cursor.mark();
  // A key that is cut short ends with the last thing that looks like a line of it.
  let end = cursor.start;
  while (cursor.at - cursor.start < LONGEST_KEY && cursor.peek() !== END) {
    if (cursor.take("-----END")) return { end: cursor.at - "-----END".length };
    if (cursor.take("-----BEGIN")) break;
    const length = cursor.skip(BASE64, LONGEST_KEY);
    if (length >= 32) end = cursor.at;
    if (length === 0) cursor.at++;
  }
  return end > cursor.start ? { end } : undefined;
});

export const shapedRules: ReadonlyArray<Rule> = [...tokenRules, bearer, authorization, urlCredentials, privateKey];
