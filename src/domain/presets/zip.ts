// Reads a preset from a zip. fflate's own reader does not show links or encryption, and believes the stated sizes.
import { Inflate } from "fflate";
import { Refused } from "../errors.ts";
import { oneLine } from "../markdown/inline.ts";
import { confine, isWithin } from "../project/paths.ts";
import { type Files, isLitter, PACKAGE_LIMITS } from "./package.ts";
import { MANIFEST_FILE } from "./preset.ts";
import { foldPath } from "./protected.ts";
import { MIB } from "./script.ts";

const SIGNATURE = { file: 0x04034b50, listing: 0x02014b50, end: 0x06054b50, zip64: 0x07064b50 };
const [STORED, DEFLATED] = [0, 8];
const UNIX_KINDS = { unstated: 0, folder: 0o04, file: 0o10 };
/** Deflate grows a piece at most about a thousand times, so a false size is found out before it costs much. */
const PIECE = 4096;

class BadZip extends Error {}

function expect(holds: boolean, otherwise: string): asserts holds {
  if (!holds) throw new BadZip(otherwise);
}

interface ZipEntry {
  readonly name: string;
  readonly method: number;
  readonly crc: number;
  readonly size: number;
  readonly packed: Uint8Array;
}

function entriesOf(zip: Uint8Array): Array<ZipEntry> {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const short = (at: number): number => view.getUint16(at, true);
  const long = (at: number): number => view.getUint32(at, true);
  let end = zip.length - 22;
  while (end >= 0 && long(end) !== SIGNATURE.end) end--;
  expect(end >= 0, "it is not a zip file");
  expect(end < 20 || long(end - 20) !== SIGNATURE.zip64, "it is in the Zip64 format");
  expect(short(end + 10) <= PACKAGE_LIMITS.entries, `it has over ${PACKAGE_LIMITS.entries} entries`);

  let next = long(end + 16);
  return Array.from({ length: short(end + 10) }, () => {
    const at = next;
    next += 46 + short(at + 28) + short(at + 30) + short(at + 32);
    const name = new TextDecoder().decode(zip.subarray(at + 46, at + 46 + short(at + 28)));
    const [method, packedSize, size, header] = [short(at + 10), long(at + 20), long(at + 24), long(at + 42)];
    expect(![packedSize, size, header].includes(0xffffffff), "it is in the Zip64 format");
    expect(long(at) === SIGNATURE.listing && long(header) === SIGNATURE.file, "it is damaged");
    expect((short(at + 8) & 1) === 0, `${name} is encrypted`);
    expect(method === STORED || method === DEFLATED, `${name} is neither stored nor deflated`);
    expect(Object.values(UNIX_KINDS).includes(long(at + 38) >>> 28), `${name} is a link or a special file`);
    expect(confine(name) !== undefined && !/[:\p{Cc}]/u.test(name), `${name} is no path inside the preset`);
    const start = header + 30 + short(header + 26) + short(header + 28);
    return { name, method, crc: long(at + 16), size, packed: zip.subarray(start, start + packedSize) };
  });
}

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (0xedb88320 & -(crc & 1));
  }
  return ~crc >>> 0;
}

function unpack({ name, method, crc, size, packed }: ZipEntry): Uint8Array {
  const bytes = new Uint8Array(size);
  let filled = 0;
  const take = (piece: Uint8Array): void => {
    expect(filled + piece.length <= size, `${name} is not of the size that it states`);
    bytes.set(piece, filled);
    filled += piece.length;
  };
  if (method === STORED) take(packed);
  else {
    const inflate = new Inflate(take);
    for (let at = 0; at < packed.length; at += PIECE) {
      inflate.push(packed.subarray(at, at + PIECE), at + PIECE >= packed.length);
    }
  }
  expect(filled === size, `${name} is not of the size that it states`);
  expect(crc32(bytes) === crc, `${name} is damaged`);
  return bytes;
}

export interface Unzipped {
  /** The folder that holds the preset; empty if it is at the root. */
  readonly top: string;
  readonly files: Files;
}

function presetIn(zip: Uint8Array): Unzipped {
  const entries = entriesOf(zip).filter(({ name }) => !/[\\/]$/.test(name))
    .map((entry) => ({ ...entry, path: confine(entry.name) ?? "" }))
    .filter(({ path }) => path !== "" && !path.split("/").some(isLitter));
  const size = entries.reduce((sum, { size }) => sum + size, 0);
  expect(size <= PACKAGE_LIMITS.bytes, `it unpacks to over ${PACKAGE_LIMITS.bytes / MIB} MiB`);
  const folded = entries.map(({ path }) => foldPath(path));
  folded.forEach((path, index) =>
    expect(!folded.some((other, at) => at !== index && isWithin(other, path)), `it holds ${path} twice`)
  );
  const tops = entries.map(({ path }) => path.split("/")).filter((names) => names.at(-1) === MANIFEST_FILE)
    .filter(({ length }) => length <= 2).map((names) => names.slice(0, -1).join(""));
  const top = tops.includes("") ? "" : tops.length === 1 ? tops[0] : undefined;
  expect(top !== undefined, `it needs ${MANIFEST_FILE} at its root or in exactly one top folder`);
  const own = entries.filter(({ path }) => isWithin(path, top));
  return { top, files: new Map(own.map((entry) => [entry.path.slice(top ? top.length + 1 : 0), unpack(entry)])) };
}

export const badZip = (file: string, reason: string): Refused =>
  new Refused({
    code: "preset-zip-invalid",
    message: `Cannot use ${file}: ${oneLine(reason)}`,
    hint: "Zip the preset's folder again, with only regular files in it, or install the folder itself.",
  });

export function unzipPreset(file: string, zip: Uint8Array): Unzipped | Refused {
  try {
    return presetIn(zip);
  } catch (error) {
    // Otherwise an offset led outside the file, or the data is not deflate.
    return badZip(file, error instanceof BadZip ? error.message : "it is damaged");
  }
}
