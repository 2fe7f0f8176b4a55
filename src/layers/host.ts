import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { Unreadable } from "../domain/errors.ts";
import { MAX_DOCUMENT_BYTES } from "../domain/project/reader.ts";
import { Host } from "../services/host.ts";
import { causeOf, decode, tooLarge } from "./disk.ts";

async function readAll(file: string): Promise<string> {
  const chunks: Array<Uint8Array<ArrayBuffer>> = [];
  let size = 0;
  for await (const chunk of (file === "-" ? Deno.stdin : await Deno.open(file)).readable) {
    if ((size += chunk.length) > MAX_DOCUMENT_BYTES) throw tooLarge(file);
    chunks.push(chunk);
  }
  return decode(file, await new Blob(chunks).bytes()).replace(/^\uFEFF/, "");
}

export const HostLive = Layer.succeed(Host, {
  readNamed: (file) =>
    Effect.tryPromise({
      try: () => readAll(file),
      catch: (error) =>
        error instanceof Unreadable
          ? error
          : new Unreadable({ file, line: 0, reason: causeOf(error), hint: "Check the path." }),
    }),
  exists: (path) => {
    try {
      return Deno.statSync(path) !== undefined;
    } catch {
      return false;
    }
  },
});
