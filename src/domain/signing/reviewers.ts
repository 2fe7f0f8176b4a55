// The keys whose word counts: OpenSSH's allowed_signers format, or the lines of .pub files.
import { Unreadable } from "../errors.ts";
import { REVIEWERS_FILE } from "../project/layout.ts";
import { withoutBom } from "../text.ts";

export interface Reviewers {
  /** Each as `type base64`. */
  readonly keys: ReadonlySet<string>;
  /** Whether a certificate may stand in for a listed key. */
  readonly hasAuthority: boolean;
  /** Whether a signature that holds now may cease to, with no change to the file. */
  readonly expires: boolean;
  /** The list as ssh-keygen is to read it. */
  readonly allowedSigners: string;
  /** The closed tasks that need no signature, each as `earlierEntry` gives it. */
  readonly earlier: ReadonlySet<string>;
}

const KEY = /(?:^|\s)((?:ssh|ecdsa|sk)-[\w@.-]+)\s+(AAAA[A-Za-z0-9+/]+={0,2})(?=\s|$)/;
const OPTION = /cert-authority|namespaces="[^"]*"|valid-(?:after|before)="\d{8}(?:\d{4}(?:\d\d)?)?Z?"/.source;
const OPTIONS = new RegExp(`^(?:${OPTION})(?:,(?:${OPTION}))*$`, "i");
const EARLIER = /^#\s*closed-earlier:\s*(.*)$/s;

export const earlierEntry = (id: string, digest: string): string => `${digest} ${id}`;
export const earlierLine = (entry: string): string => `# closed-earlier: ${entry}`;

/** Whether base64 is a whole key of this type: its name and then more fields, each behind its length. */
function isWhole(type: string, base64: string): boolean {
  try {
    const bytes = Uint8Array.fromBase64(base64);
    const view = new DataView(bytes.buffer);
    const fields: Array<Uint8Array> = [];
    let end = 0;
    while (end < bytes.length) fields.push(bytes.subarray(end + 4, end += 4 + view.getUint32(end)));
    return end === bytes.length && fields.length > 1 && new TextDecoder().decode(fields[0]) === type;
  } catch {
    return false;
  }
}

/** The public key in a line, as `type base64`. */
export const keyIn = (line: string): string | undefined => KEY.exec(line)?.slice(1).join(" ");

/** Throws `Unreadable`. A line is never quoted, since it may be part of a private key. */
export function readReviewers(text: string): Reviewers {
  const keys = new Set<string>();
  const earlier = new Set<string>();
  const signers: Array<string> = [];
  let [hasAuthority, expires] = [false, false];
  const fault = (line: number, reason: string, hint: string) =>
    new Unreadable({ file: REVIEWERS_FILE, line, reason, hint, code: "unreadable-reviewers" });
  const paste = "Put the content of a reviewer's .pub file on a line of its own.";

  for (const [index, line] of withoutBom(text).split(/\r\n?|\n/).map((line) => line.trim()).entries()) {
    const entry = EARLIER.exec(line)?.[1];
    if (entry !== undefined) earlier.add(entry);
    if (line === "" || line.startsWith("#")) continue;
    if (line.includes("PRIVATE KEY")) {
      throw fault(index + 1, "This is a private key", "Take it out, replace it if it was pushed, and list its .pub.");
    }
    const found = KEY.exec(line);
    const [, type = "", base64 = ""] = found ?? [];
    if (found === null) throw fault(index + 1, "This line holds no SSH public key", paste);
    if (!isWhole(type, base64)) throw fault(index + 1, "This key is cut short or damaged", paste);
    if (/-\w+\s+AAAA/.test(line.slice(found.index + found[0].length))) {
      throw fault(index + 1, "This line holds two keys", paste);
    }
    const before = line.slice(0, found.index).trim();
    // Options with no names before them would be taken for a name, and so restrict nothing.
    const [, names = "", options = ""] = OPTIONS.test(before)
      ? ["", "*", before]
      : /^("[^"]*"|\S*)\s*(.*)$/s.exec(before) ?? [];
    if (/^(?:valid-\w+|namespaces)=/i.test(names) || (options !== "" && !OPTIONS.test(options))) {
      const hint = 'Write: name [cert-authority,namespaces="…",valid-after="YYYYMMDD",valid-before="YYYYMMDD"] key';
      throw fault(index + 1, "What stands before the key is not one name and its options", hint);
    }
    const authority = /(?:^|,)cert-authority/i.test(options);
    hasAuthority ||= authority;
    expires ||= authority || /valid-/i.test(options);
    if (!authority) keys.add(`${type} ${base64}`);
    // Before a key the names are a label. Before an authority they say whose certificates count.
    signers.push([authority ? names : "*", options, type, base64].filter(Boolean).join(" "));
  }
  if (signers.length === 0) {
    throw fault(1, "This file lists no key, so nobody could confirm", `${paste} Or delete the file.`);
  }
  return { keys, hasAuthority, expires, allowedSigners: `${signers.join("\n")}\n`, earlier };
}
