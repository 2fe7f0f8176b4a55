// Listings of the product, kept on this machine so that a refusal can name the paths that moved.
import { digestLater } from "../../domain/digest.ts";
import { lstat } from "../files.ts";
import { ensureLocalFolder } from "../local_folder.ts";

const KEPT = 32;

/** Throws if it cannot. */
export function rememberListing(localFolder: string, fingerprint: string, listing: string): void {
  const folder = `${localFolder}/snapshots`;
  ensureLocalFolder({ localFolder });
  Deno.mkdirSync(folder, { recursive: true });
  if (lstat(folder)?.isDirectory !== true) throw new Error(`${folder} is a link`);
  const temporary = `${folder}/${crypto.randomUUID()}.tmp`;
  Deno.writeTextFileSync(temporary, listing);
  Deno.renameSync(temporary, `${folder}/${fingerprint}`);

  // What a killed run left half-written ages out with the rest.
  const others = [...Deno.readDirSync(folder)].filter(({ name }) => name !== fingerprint)
    .map(({ name }) => ({ name, time: lstat(`${folder}/${name}`)?.mtime?.getTime() ?? 0 }));
  for (const { name } of others.sort((a, b) => b.time - a.time).slice(KEPT - 1)) Deno.removeSync(`${folder}/${name}`);
}

/** `undefined` if it is gone or damaged. */
export async function recallListing(localFolder: string, fingerprint: string): Promise<string | undefined> {
  if (!/^[0-9a-f]+$/.test(fingerprint)) return undefined;
  const listing = await Deno.readTextFile(`${localFolder}/snapshots/${fingerprint}`).catch(() => undefined);
  return listing !== undefined && await digestLater(listing) === fingerprint ? listing : undefined;
}
