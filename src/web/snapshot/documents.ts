// The documents of a snapshot's folder, which are most of its bytes.
import { contentsOf, type DocumentGroup } from "../../domain/dashboard/documents.ts";
import { documentRecord, isExported, tableRecords } from "../../domain/dashboard/exports.ts";
import { isShownMarkdown } from "../../domain/dashboard/media.ts";
import { ifReadable } from "../../domain/errors.ts";
import type { Reader } from "../../domain/project/reader.ts";
import { toBinary } from "../../domain/text.ts";
import { documentsPart } from "../protocol.ts";
import type { Json } from "./local_paths.ts";
import { listFile, type Piece, putPart } from "./output.ts";

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * A file's content, and that as JSON. JSON escapes only ASCII, so UTF-8 can be quoted without being decoded and encoded
 * again, which is three times as fast. A file with a local path in it, or in UTF-16, goes the ordinary way.
 */
function quote(reader: Reader, path: string, json: Json): { text: () => string; quoted: Piece } | undefined {
  const bytes = isShownMarkdown(path) ? ifReadable(() => reader.bytes(path)) : undefined;
  const binary = bytes && toBinary(bytes);
  if (binary !== undefined && !binary.includes("\0")) {
    const quoted = JSON.stringify(binary);
    if (!json.mayAlter(quoted)) return { text: () => decoder.decode(bytes), quoted: { base64: btoa(quoted) } };
  }
  const content = contentsOf(reader, [path])[0]?.[1];
  return content === undefined ? undefined : { text: () => content, quoted: json(content) };
}

/** `parts` are by their names. Each document is made JSON once, for both of its places. */
export function writeDocuments(
  reader: Reader,
  folder: string,
  parts: ReadonlyMap<string, ReadonlyArray<DocumentGroup>>,
  json: Json,
): void {
  const list = (name: string) => listFile(`${folder}/data/${name}.json`, json({ [name]: [] }));
  const [documents, tables] = [list("documents"), list("tables")];
  let count = 0;
  for (const [name, groups] of parts) {
    const files = groups.flatMap(({ task, paths }) =>
      paths.flatMap((path) => {
        const content = quote(reader, path, json);
        return content === undefined ? [] : [{ task, path, ...content }];
      })
    );
    const entries = files.flatMap(({ path, quoted }, at) => [`${at === 0 ? "" : ","}${json(path)}:`, quoted]);
    putPart(folder, documentsPart(name), ["{", ...entries, "}"]);
    const exported = files.filter(({ path, task }) => isShownMarkdown(path) && (!task || isExported(path, task)))
      .map((file) => ({ ...file, text: file.text() }));
    documents.add(exported.map(({ path, text, quoted, task }) => {
      const record = json(documentRecord(count++, path, text, task));
      return [record.slice(0, -1), ',"content":', quoted, "}"];
    }));
    tables.add(exported.flatMap(({ path, text }) => tableRecords(path, text)).map(json));
  }
  documents.end();
  tables.end();
}
