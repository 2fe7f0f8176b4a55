import assert from "node:assert/strict";
import { readReviewers } from "../../src/domain/signing/reviewers.ts";

const field = (bytes: Iterable<number>): Array<number> => [0, 0, 0, [...bytes].length, ...bytes];
const KEY = `ssh-ed25519 ${
  new Uint8Array([...field(new TextEncoder().encode("ssh-ed25519")), ...field(new Uint8Array(32).fill(7))]).toBase64()
}`;

Deno.test("the list of reviewers is read as people write it", () => {
  const cases = [
    [KEY, `* ${KEY}`],
    [`\uFEFF# Who may confirm\r\n\r\n  ${KEY} my laptop\r\n`, `* ${KEY}`],
    [`a@example.com,b@example.com\t${KEY.replace(" ", "\t")}`, `* ${KEY}`],
    [`"A Person" ${KEY}`, `* ${KEY}`],
    [`ssh-admin ${KEY}`, `* ${KEY}`],
    [
      `a namespaces="git,harness-review",valid-after="20200101" ${KEY}`,
      `* namespaces="git,harness-review",valid-after="20200101" ${KEY}`,
    ],
    [`valid-before="20200101" ${KEY}`, `* valid-before="20200101" ${KEY}`],
    [`*@example.com cert-authority ${KEY}`, `*@example.com cert-authority ${KEY}`],
  ] as const;
  for (const [text, expected] of cases) assert.equal(readReviewers(text).allowedSigners, `${expected}\n`);
});

Deno.test("a list of reviewers that cannot be read names its line", () => {
  const cases = [
    ["", /:1: This file lists no key/],
    [`# ${KEY}\n`, /:1: This file lists no key/],
    [`${KEY}\na@example.com\n`, /:2: This line holds no SSH public key/],
    [`${KEY}\n\n${KEY.slice(0, -4)}\n`, /:3: This key is cut short/],
    [KEY.replace("ed25519", "rsa"), /:1: This key is cut short or damaged/],
    [`<<<<<<< HEAD\n${KEY}\n`, /:1: This line holds no/],
    [`a valid-before=2020 ${KEY}`, /:1: What stands before the key/],
    [`valid-before=2020 ${KEY}`, /:1: What stands before the key/],
    [`${KEY} laptop${KEY}`, /:1: This line holds two keys/],
    [`-----BEGIN OPENSSH ${"PRIVATE"} KEY-----`, /:1: This is a private key/],
  ] as const;
  for (const [text, message] of cases) assert.throws(() => readReviewers(text), { message }, text);
});
