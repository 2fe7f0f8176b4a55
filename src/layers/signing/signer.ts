// Finds the person's key, and signs with it.
import * as Effect from "effect/Effect";
import { refuse } from "../../domain/errors.ts";
import { REVIEWERS_FILE } from "../../domain/project/layout.ts";
import { withFolderAs } from "../../domain/project/paths.ts";
import { keyIn, type Reviewers } from "../../domain/signing/reviewers.ts";
import { NAMESPACE, type Statement } from "../../domain/signing/statements.ts";
import type { Sign } from "../../services/signatures.ts";
import { exists, homeOf, resolveFrom } from "../files.ts";
import { findProgram } from "../programs.ts";
import { write } from "../stdio.ts";
import { attempt, findKeygen, scratchFolder, verify } from "./keygen.ts";

/** A key's file or, for one that only the agent holds, its public half. */
type Key = { readonly file: string } | { readonly held: string };

const nameOf = (key: Key): string =>
  "file" in key ? withFolderAs(key.file, homeOf(), "~") : `${key.held.split(" ", 1)[0]} …${key.held.slice(-12)}`;

const publicHalfOf = (file: string): Promise<string | undefined> =>
  Deno.readTextFile(`${file.replace(/\.pub$/, "")}.pub`).then(keyIn, () => undefined);

/** As Git reads `user.signingkey`: a public key itself, or a path. */
function keyNamed(name: string, folder: string): Key {
  const held = keyIn(name.replace(/^key::/, ""));
  return held ? { held } : { file: resolveFrom(folder, name.replace(/^~(?=\/)/, () => homeOf())) };
}

async function listedKey({ keys }: Reviewers): Promise<Key | undefined> {
  const sshAdd = findProgram("ssh-add", Deno.env.toObject());
  const loaded = sshAdd && await new Deno.Command(sshAdd, { args: ["-L"], stdin: "null" }).output();
  const held = (loaded ? new TextDecoder().decode(loaded.stdout) : "").split("\n").map(keyIn)
    .find((key) => key !== undefined && keys.has(key));
  if (held !== undefined) return { held };
  const folder = `${homeOf()}/.ssh`;
  const entries = await Array.fromAsync(Deno.readDir(folder)).catch(() => []);
  for (const name of entries.map(({ name }) => name).filter((name) => name.endsWith(".pub")).sort()) {
    const file = `${folder}/${name.slice(0, -".pub".length)}`;
    if (keys.has(await publicHalfOf(file) ?? "") && exists(file)) return { file };
  }
}

const notListed = (key: Key) =>
  refuse(
    "key-not-listed",
    `${REVIEWERS_FILE} does not accept the key ${nameOf(key)}`,
    "Nothing was changed. Name a listed key with --key, or have this one listed.",
  );

/** The statement goes in a file, because ssh-keygen asks for a passphrase on the terminal only if that is its input. */
const signWith = Effect.fnUntraced(function* (program: string, key: Key, { text }: Statement) {
  const folder = yield* scratchFolder;
  const { success, said } = yield* attempt(async (signal) => {
    await Deno.writeTextFile(`${folder}/statement`, text);
    if ("held" in key) await Deno.writeTextFile(`${folder}/key.pub`, `${key.held}\n`, { mode: 0o600 });
    const file = "file" in key ? key.file : `${folder}/key.pub`;
    const child = new Deno.Command(program, {
      args: ["-q", "-Y", "sign", "-n", NAMESPACE, "-f", file, `${folder}/statement`],
      stdin: Deno.stdin.isTerminal() ? "inherit" : "null",
      stdout: "null",
      stderr: "piped",
      signal,
    }).spawn();
    let said = "";
    for await (const part of child.stderr.pipeThrough(new TextDecoderStream())) {
      // A hardware key waits to be touched.
      if (/user presence/i.test(part)) write("stderr", part);
      else said += part;
    }
    return { ...await child.status, said };
  });
  if (success) return yield* attempt(() => Deno.readTextFile(`${folder}/statement.sig`));
  const reason = "held" in key && !/agent/i.test(said) ? "the agent does not hold it" : said.trim().split("\n").at(-1);
  return yield* refuse(
    "signing-failed",
    `Cannot sign with ${nameOf(key)}: ${withFolderAs(reason?.trim() || "ssh-keygen gave no reason", homeOf(), "~")}`,
    "Nothing was changed. Try again, load the key with ssh-add, or name another with --key.",
  );
}, Effect.scoped);

/** `typed` is from the command line, and `configured` from Git. What can be refused is, before anyone is asked. */
export const signerFor = Effect.fnUntraced(
  function* (reviewers: Reviewers, typed: string | undefined, configured: string | undefined, root: string) {
    const program = yield* findKeygen;
    const key = typed !== undefined
      ? keyNamed(typed, Deno.cwd())
      : configured !== undefined
      ? keyNamed(configured, root)
      : yield* attempt(() => listedKey(reviewers));
    if (key === undefined) {
      const message = `Neither your SSH agent nor ~/.ssh has a key that ${REVIEWERS_FILE} lists`;
      return yield* refuse("key-not-found", message, "Load one with ssh-add, or name its file with --key.");
    }
    if ("file" in key && !(yield* attempt(() => Promise.resolve(exists(key.file))))) {
      return yield* refuse("key-not-found", `There is no key at ${nameOf(key)}`, "Name its file with --key.");
    }
    const half = "file" in key ? yield* attempt(() => publicHalfOf(key.file)) : key.held;
    if (half !== undefined && !reviewers.keys.has(half) && !reviewers.hasAuthority) return yield* notListed(key);

    const sign: Sign = Effect.fnUntraced(function* (statement) {
      const signature = yield* signWith(program, key, statement);
      const [verdict] = yield* verify(reviewers, [{ ...statement, signature }]);
      return verdict === "good" ? signature : yield* notListed(key);
    });
    return sign;
  },
);
