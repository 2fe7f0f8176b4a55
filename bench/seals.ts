// A seal fits one task only, so each copy of a confirmed task gets its own.
import type { EventOf } from "../src/domain/records/schemas.ts";
import { NAMESPACE, sealStatement } from "../src/domain/signing/statements.ts";
import { claimInFile, sealDigest } from "../src/domain/tasks/confirmation.ts";
import { sealedDocuments } from "../src/domain/tasks/facts.ts";
import { FILE } from "../src/domain/tasks/files.ts";
import type { Machine } from "./machine.ts";

export interface Copy {
  readonly name: string;
  readonly id: string;
  readonly folder: string;
  readonly files: Map<string, string>;
}

/** Makes a key without a passphrase, and answers with its public line. */
export function makeKey(machine: Machine, file: string): string {
  machine.run({
    argv: ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "bench", "-f", file],
    cwd: machine.scratch,
  });
  return Deno.readTextFileSync(`${file}.pub`);
}

/** The signatures of these texts, from one process. */
function signAll(machine: Machine, key: string, texts: ReadonlyArray<string>): Array<string> {
  const cwd = machine.folder();
  texts.forEach((text, at) => Deno.writeTextFileSync(`${cwd}/${at}`, text));
  machine.run({ argv: ["ssh-keygen", "-Y", "sign", "-f", key, "-n", NAMESPACE, ...texts.keys().map(String)], cwd });
  return texts.map((_, at) => Deno.readTextFileSync(`${cwd}/${at}.sig`));
}

export function reseal(machine: Machine, copies: ReadonlyArray<Copy>, key: string | undefined): void {
  const seals = copies.flatMap(({ name, id, files }) => {
    const claim = claimInFile(FILE.index, files.get(FILE.index) ?? "");
    const line = files.get(FILE.events)?.split("\n").find((line) => line.includes('"type":"seal"'));
    if (claim === null || line === undefined) return [];
    const documents = sealedDocuments(files.get(FILE.plan) ?? "", undefined);
    const seal: EventOf<"seal"> = { ...JSON.parse(line), documents };
    const digest = sealDigest(name, claim.values, seal);
    return [{ files, line, seal: { ...seal, digest }, statement: sealStatement(id, claim.values, seal).text }];
  });
  const signatures = key === undefined ? [] : signAll(machine, key, seals.map(({ statement }) => statement));
  seals.forEach(({ files, line, seal }, at) => {
    const resealed = JSON.stringify({ ...seal, signature: signatures[at] });
    files.set(FILE.events, (files.get(FILE.events) ?? "").replace(line, () => resealed));
  });
}
