// What both kinds of executable are made from.
import { basename, dirname, join } from "node:path";

export const DIST = join(import.meta.dirname ?? "", "../../dist");

export class CompileFailed extends Error {
  constructor(message: string, readonly hint: string) {
    super(message);
  }
}

export const sha256 = async (bytes: Uint8Array<ArrayBuffer>): Promise<string> =>
  new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).toHex();

/** Runs `use` on a copy of the bundle in a folder of its own, where Deno finds no package.json and no node_modules. */
export async function withBundle<A>(use: (folder: string, names: Array<string>) => Promise<A>): Promise<A> {
  const names = Array.from(Deno.readDirSync(DIST), ({ name }) => name).filter((name) => name.endsWith(".js")).sort();
  const folder = await Deno.makeTempDir({ prefix: "harness-compile-" });
  try {
    for (const name of names) await Deno.copyFile(join(DIST, name), join(folder, name));
    return await use(folder, names);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

/** Writes SHA256SUMS beside the files, in the form that `sha256sum -c` reads. */
export async function writeChecksums(files: ReadonlyArray<string>): Promise<void> {
  let text = "";
  for (const file of files) text += `${await sha256(await Deno.readFile(file))}  ${basename(file)}\n`;
  await Deno.writeTextFile(join(dirname(files[0] ?? ""), "SHA256SUMS"), text);
}
