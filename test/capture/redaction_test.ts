import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Redactor } from "../../src/domain/redaction/redactor.ts";
import { Rules } from "../../src/domain/redaction/rules.ts";
import { redactText, redactWords } from "../../src/domain/redaction/text.ts";

const ENVIRONMENT = {
  DEPLOY_TOKEN: 'q7"Zr/81 mälz',
  SIGNING_KEY: "first-line-of-the-value\nsecond-line-of-the-value",
  AWS_SECRET_ACCESS_KEY: "/aB3dE5fG7hI9jK1lM3nO5pQ7rS9",
  USE_TOKEN: "true",
  PWD: "/home/me/project",
  SERVICE_CREDENTIALS: "/etc/service/login.json",
  POSTGRES_PASSWORD: "postgres",
  GIT_AUTHOR_NAME: "Some Author",
  TOKENIZERS_MODE: "parallel",
};
const rules = new Rules(ENVIRONMENT);
const encode = (text: string) => new TextEncoder().encode(text);
const decode = (bytes: Uint8Array) => new TextDecoder().decode(bytes);

const BODY = "Zm9v".repeat(16);
const pem = (edge: string) => `-----${edge} RSA PRIVATE KEY-----`;

/** What is between ‹ and › must be replaced, and nothing else. */
const CASES = [
  "password=‹hunter2› next",
  "DB_PASSWD: ‹a&b,c;d›\r\n",
  "pwd = ‹1234›",
  "password=‹пароль›",
  "password=‹!;kQ7x›",
  "API Key: ‹abc123›",
  "x-api-key:‹abc123›",
  "//host/:_authToken=‹abc123›",
  '{"accessToken":"‹a b\\"c›","token":null,"n":1}',
  '{\\"secret\\": \\"‹abc›\\"}',
  ":password => '‹two words›'",
  'env["SECRET_KEY"] = "‹abc›"',
  'secret="‹never closed›\nnext',
  "\x1b[1mtoken\x1b[0m: \x1b[32m‹abc123›\x1b[0m",
  '\x1b[34m"password"\x1b[0m\x1b[1m:\x1b[0m \x1b[32m"‹abc›"\x1b[0m',
  "login --access-token ‹abc123› --db-password '‹a b›' -v",
  "Authorization: Bearer ‹abc.def-ghi_jkl›, sent",
  "authorization: Basic ‹dTpw›",
  "token: Bearer ‹abcdefghijklmnop›",
  "postgres://me:‹p@ss:w›@db:5432/app",
  "redis://:‹abc›@cache",
  `https://‹${"a1".repeat(20)}›@host/repo.git`,
  `‹sk-${"a".repeat(12)}› and \x1b[31m‹ghp_${"b".repeat(36)}›\x1b[0m`,
  `id ‹AKIA${"A1".repeat(8)}›, ‹npm_${"c".repeat(36)}›, ‹xoxb-${"1-".repeat(12)}x›.`,
  `${pem("BEGIN")}‹\n${BODY}\nab==\n›${pem("END")}\nafter`,
  `${pem("BEGIN")}‹\\n${BODY}\\n›${pem("END")}`,
  `${pem("BEGIN")}‹\nweb | ${BODY}\nweb | ${BODY}›\ncut short`,
  `got ‹${ENVIRONMENT.DEPLOY_TOKEN}›, ‹q7\\"Zr/81 mälz›, ‹${encodeURIComponent(ENVIRONMENT.DEPLOY_TOKEN)}›`,
  `token=‹${ENVIRONMENT.AWS_SECRET_ACCESS_KEY}› x‹${ENVIRONMENT.AWS_SECRET_ACCESS_KEY}›x`,
  `‹${ENVIRONMENT.SIGNING_KEY}›\n> ‹second-line-of-the-value›`,
  "true /home/me/project /etc/service/login.json postgres Some Author parallel",
  "npm test -- --grep token --bail",
  "tokens: 15, max_token=4096",
  "pytest tests/test_password.py::test_x",
  "test auth::token::expires ... ok",
  "npm run test:token:unit && ./gradlew :secret:test",
  "SyntaxError: Unexpected token: '}'",
  "assert token == expected",
  "test_password: PASSED",
  "PWD=/srv/app TOKEN=$TOKEN SECRET=${SECRET} API_KEY= make",
  "psql --no-password app; docker login --password-stdin host; gh auth --token --help",
  "password: ********, token=[REDACTED], secret: {",
  "Password: \nnext line",
  "task-with-a-long-name npm_config_registry Bearer authentication",
  "http://localhost:3000/a@b ssh://git@host:22/x",
  `no ${pem("BEGIN")} line was found\nnext`,
];
const plain = (sample: string) => sample.replace(/[‹›]/g, "");

Deno.test("each rule replaces its secret and leaves the rest", () => {
  const expected = CASES.map((sample) => sample.replace(/‹[^›]*›/g, "[REDACTED]"));
  assert.deepEqual(CASES.map((sample) => redactText(rules, plain(sample))), expected);
  assert.deepEqual(expected.map((text) => redactText(rules, text)), expected);
});

function inChunks(bytes: Uint8Array, sizes: ReadonlyArray<number>) {
  const redactor = new Redactor(rules);
  const parts: Array<Uint8Array> = [];
  for (let at = 0, turn = 0; at < bytes.length;) {
    parts.push(redactor.push(bytes.subarray(at, at += sizes[turn++ % sizes.length]!)).slice());
  }
  parts.push(redactor.push(new Uint8Array(), true));
  return { hex: parts.map((part) => part.toHex()).join(""), count: redactor.count };
}

Deno.test("any chunking gives the same bytes", () => {
  const sample = fc.constantFrom(...CASES.map((text) => encode(plain(text))));
  const piece = fc.oneof(
    sample,
    fc.tuple(sample, fc.nat(40), fc.nat(40)).map(([bytes, from, length]) => bytes.subarray(from, from + length)),
    fc.constantFrom(..."token = : \" ' \\ @ :// -- \n \x1b[1m sk- bearer".split(" "), " ").map(encode),
    fc.uint8Array({ maxLength: 4 }),
  );
  const sizes = fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 1 });
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 14, size: "max" }), sizes, (pieces, sizes) => {
      const bytes = Uint8Array.from(pieces.flatMap((it) => [...it]));
      const whole = inChunks(bytes, [bytes.length]);
      assert.deepEqual(inChunks(bytes, sizes), whole);
      assert.deepEqual(inChunks(bytes, [1]), whole);
    }),
    { seed: 3, numRuns: 1500 },
  );
});

Deno.test("bytes are held only while they may be a secret", () => {
  const shown = (text: string) => decode(new Redactor(rules).push(encode(text)));
  for (const text of ["Password: ", "....", "Continue? [y/N] ", "Running...", "Loading", "50%\r", "token"]) {
    assert.equal(shown(text), text);
  }
  assert.equal(shown("password=hun"), "password=");
  assert.equal(shown("using ghp_ab"), "using ");
  assert.equal(shown("got first-li"), "got ");
});

Deno.test("a secret of any length is one marker, and what follows it is shown", () => {
  for (const start of ["token=", 'token="', "Bearer ", "token=token="]) {
    const bytes = encode(`${start}${"token=".repeat(40_000)}\nnext`);
    const { hex, count } = inChunks(bytes, [1000]);
    assert.match(decode(Uint8Array.fromHex(hex)), /^(token="?|Bearer )\[REDACTED\]\nnext$/);
    assert.equal(count, 1);
  }
});

Deno.test("a command line is redacted word for word", () => {
  const lines = [
    ["app", "--password", "‹two words›", "--api-key=‹a b›", "run"],
    ["env", "DB_PASSWORD=‹a b›", "make"],
    ["sh", "-c", "TOKEN=‹abc› npm test"],
    ["TOKEN=‹abc› npm test"],
    ["curl", "-H", "Authorization: Bearer ‹abcdefghijklm›", "https://me:‹pw›@host"],
    ["npm", "test", "--", "--grep", "token", "src"],
    ["psql", "--no-password", "app", "--token", "--verbose", ""],
  ];
  for (const words of lines) {
    assert.deepEqual(redactWords(rules, words.map(plain)), words.map((word) => word.replace(/‹.*›/, "[REDACTED]")));
  }
});
