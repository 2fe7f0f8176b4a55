// Takes in an attachment through one small buffer, whatever its size.
import * as Effect from "effect/Effect";
import { Refused, Unreadable, WriteFailed } from "../../domain/errors.ts";
import { ATTACHMENTS } from "../../domain/handoff/artifacts.ts";
import type { Site } from "../../domain/project/project.ts";
import { onDisk } from "../../domain/project/site.ts";
import type { Intake, Measured } from "../../services/host.ts";
import { cannotRead, cannotWrite } from "../faults.ts";
import { ifPresent, lstat } from "../files.ts";
import { ensureLocalFolder } from "../local_folder.ts";

const CHUNK_BYTES = 1 << 20;
const PARTIAL = ".partial";
const ABANDONED_MS = 60 * 60 * 1000;

function writing<A>(operation: () => A): A {
  try {
    return operation();
  } catch (error) {
    throw cannotWrite(ATTACHMENTS, error);
  }
}

/** Opens a file for the copy, and clears away those that killed commands left. */
function openPartial(site: Site) {
  const folder = onDisk(site, ATTACHMENTS);
  ensureLocalFolder(site);
  Deno.mkdirSync(folder, { recursive: true });
  if (lstat(folder)?.isDirectory !== true) throw new Error("it is a symbolic link");
  for (const { name } of Deno.readDirSync(folder)) {
    const age = Date.now() - (lstat(`${folder}/${name}`)?.mtime?.getTime() ?? Date.now());
    if (name.startsWith(PARTIAL) && age > ABANDONED_MS) ifPresent(() => Deno.removeSync(`${folder}/${name}`));
  }
  const path = `${folder}/${PARTIAL}-${crypto.randomUUID()}`;
  return { path, file: Deno.openSync(path, { createNew: true, write: true, mode: 0o600 }) };
}

async function stream(file: string, { copy, refusalOfSize }: Intake): Promise<Measured> {
  const info = Deno.statSync(file);
  if (!info.isFile) {
    const hint = info.isDirectory ? "Pack it into one file first." : "Save its content to a file first.";
    throw new Unreadable({ file, line: 0, reason: "This is not a regular file", hint });
  }
  const refusal = refusalOfSize(info.size);
  if (refusal !== undefined) throw refusal;

  const hash = (await import("node:crypto")).createHash("sha256");
  using source = Deno.openSync(file);
  const partial = copy && writing(() => openPartial(copy.site));
  try {
    const buffer = new Uint8Array(CHUNK_BYTES);
    let bytes = 0;
    {
      using target = partial?.file;
      for (let size; (size = await source.read(buffer)) !== null; bytes += size) {
        const chunk = buffer.subarray(0, size);
        hash.update(chunk);
        for (let done = 0; target && done < size;) done += writing(() => target.writeSync(chunk.subarray(done)));
      }
    }
    const measured = { sha256: hash.digest("hex"), bytes };
    if (copy && partial) writing(() => Deno.renameSync(partial.path, onDisk(copy.site, copy.path(measured))));
    return measured;
  } finally {
    if (partial) ifPresent(() => Deno.removeSync(partial.path));
  }
}

export const takeIn = (file: string, intake: Intake) =>
  Effect.tryPromise({
    try: () => stream(file, intake),
    catch: (error) => error instanceof Refused || error instanceof WriteFailed ? error : cannotRead(file, error),
  });
