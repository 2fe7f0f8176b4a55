// Runs ssh-keygen, which takes its keys and signatures from files only.
import * as Effect from "effect/Effect";
import { causeOf, refuse, type Refused } from "../../domain/errors.ts";
import { REVIEWERS_FILE } from "../../domain/project/layout.ts";
import type { Reviewers } from "../../domain/signing/reviewers.ts";
import { NAMESPACE, type SignatureVerdict, type Signed } from "../../domain/signing/statements.ts";
import { findProgram } from "../programs.ts";

const AT_ONCE = 4;
/** How ssh-keygen says no, as against not understanding the question. */
const REJECTED = 255;
const INSTALL = "Install OpenSSH 8.2 or later: on Debian and Ubuntu, the package openssh-client.";

export const findKeygen: Effect.Effect<string, Refused> = Effect.suspend(() => {
  const program = findProgram("ssh-keygen", Deno.env.toObject());
  const message = `${REVIEWERS_FILE} requires signatures, and ssh-keygen is not on the PATH`;
  return program ? Effect.succeed(program) : Effect.fail(refuse("ssh-keygen-missing", message, INSTALL));
});

export const attempt = <A>(run: (signal: AbortSignal) => Promise<A>): Effect.Effect<A, Refused> =>
  Effect.tryPromise({
    try: run,
    catch: (error) =>
      refuse(
        "ssh-keygen-failed",
        `Cannot use ssh-keygen: ${causeOf(error)}`,
        `It needs a temporary folder that can be written. ${INSTALL}`,
      ),
  });

/** A private folder, until the scope closes. */
export const scratchFolder = Effect.acquireRelease(
  attempt(() => Deno.makeTempDir({ prefix: "harness-sign-" })),
  (folder) => Effect.promise(() => Deno.remove(folder, { recursive: true }).catch(() => {})),
);

async function holds(program: string, args: ReadonlyArray<string>, text: string): Promise<boolean> {
  const streams = { stdin: "piped", stdout: "null", stderr: "piped" } as const;
  const child = new Deno.Command(program, { args: ["-Y", ...args, "-n", NAMESPACE], ...streams }).spawn();
  // It reads no input if the signature is malformed, and its exit says so.
  const fed = new Blob([text]).stream().pipeTo(child.stdin).catch(() => {});
  const [{ code, stderr }] = await Promise.all([child.output(), fed]);
  if (code === 0 || code === REJECTED) return code === 0;
  throw new Error(new TextDecoder().decode(stderr).trim().split("\n", 1)[0] || `it exited with ${code}`);
}

/** The verdicts, in order. */
export const verify = Effect.fnUntraced(function* (reviewers: Reviewers, all: ReadonlyArray<Signed>) {
  if (all.length === 0) return [];
  const program = yield* findKeygen;
  const folder = yield* scratchFolder;
  yield* attempt(() => Deno.writeTextFile(`${folder}/allowed`, reviewers.allowedSigners));
  return yield* Effect.forEach(
    all,
    ({ text, email, signature }, index) =>
      attempt(async (): Promise<SignatureVerdict> => {
        const file = `${folder}/${index}.sig`;
        await Deno.writeTextFile(file, signature);
        const name = email.replace(/\p{Cc}/gu, "").slice(0, 320) || "unknown";
        if (await holds(program, ["verify", "-s", file, "-f", `${folder}/allowed`, "-I", name], text)) return "good";
        return await holds(program, ["check-novalidate", "-s", file], text) ? "unlisted" : "mismatch";
      }),
    { concurrency: AT_ONCE },
  );
}, Effect.scoped);
