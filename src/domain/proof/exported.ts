// An export ends with a digest of itself. That tells a file which the tool wrote from one that it must not touch,
// on any machine, and makes an export that someone has edited a part of the product again.
import { digest as digestOf } from "../digest.ts";
import { Unreadable } from "../errors.ts";
import { codeWordingOf, wordingOf } from "../markdown/wording.ts";
import { confine, isMarkdown } from "../project/paths.ts";
import type { Reader } from "../project/reader.ts";

/** A file that a task exported among the product's. The product is judged as if it still had `entry` there. */
export interface Exported {
  readonly path: string;
  /** Git's mode, id and stage for an earlier export that this one replaced; empty if there was no file. */
  readonly entry: string;
}

const MARK = "harness-export sha256:";
const DIGEST = new RegExp(`(?<=${MARK})[0-9a-f]{64}(?= -->\\s*$|"\\s*\\}\\s*$)`);

/** A formatter's pass is no edit. */
const documentDigest = (text: string): string => digestOf(/^\s*\{/.test(text) ? codeWordingOf(text) : wordingOf(text));

const signed = (text: (digest: string) => string): string => text(documentDigest(text("")));

export const markedMarkdown = (markdown: string): string =>
  signed((digest) => `${markdown}\n<!-- ${MARK}${digest} -->\n`);

export const markedJson = (value: object): string =>
  signed((digest) => `${JSON.stringify({ ...value, integrity: MARK + digest }, null, 2)}\n`);

/** The only kinds of file that an export can be. */
export const exportKindOf = (path: string): "markdown" | "json" | undefined =>
  isMarkdown(path) ? "markdown" : /\.json$/i.test(path) ? "json" : undefined;

/** Whether the file at `path` is an export, as it was written. */
export function isExport(reader: Reader, path: string): boolean {
  try {
    const text = exportKindOf(path) === undefined ? "" : reader.text(path) ?? "";
    const digest = DIGEST.exec(text)?.[0];
    return digest !== undefined && digest === documentDigest(text.replace(DIGEST, ""));
  } catch (error) {
    if (error instanceof Unreadable) return false;
    throw error;
  }
}

/** Whether a path that was exported to still holds an export, or nothing. */
export const isStillExport = (reader: Reader, path: string): boolean =>
  confine(path) === path && exportKindOf(path) !== undefined &&
  (isExport(reader, path) || reader.kind(path) === undefined);
