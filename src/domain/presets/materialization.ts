// Decides what of a script's work is given back. Everything that it left behind is untrusted.
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import type { Layout } from "../project/layout.ts";
import { confine, isWithin, parentOf } from "../project/paths.ts";
import type { Reader } from "../project/reader.ts";
import { foldPath, protectionOf } from "./protected.ts";
import { type Area, covers } from "./scopes.ts";
import { denied, type Limits, overLimit, ScriptFailed, type ScriptResult, type ScriptWrite } from "./script.ts";

export const MATERIALIZATION_MANIFEST = "materialization-manifest.json";
const PUBLIC_FOLDER = "docs-release";

const optionalText = Schema.optional(Schema.NullOr(Schema.String));

const Manifest = Schema.Struct({
  schemaVersion: Schema.Literal("preset-materialization/v1"),
  status: optionalText,
  writes: Schema.Array(
    Schema.Struct({ source: Schema.String, destination: Schema.String, type: optionalText, visibility: optionalText }),
  ),
  publicRedactionReport: Schema.optional(Schema.NullOr(Schema.Struct({ source: Schema.String }))),
});

const PassedReport = Schema.Struct({ status: Schema.Literal("pass") });

/** A regular file that a script left, not yet read. */
export interface Left {
  readonly size: number;
  readonly read: () => Uint8Array;
}

export interface Leavings {
  /** The files below `outputRoot`. */
  readonly output: ReadonlyMap<string, Left>;
  /** The files that it made or changed in its copy of the project, and those that it removed. */
  readonly changed: ReadonlyMap<string, Left>;
  readonly removed: ReadonlyArray<string>;
}

export interface Terms {
  readonly layout: Layout;
  readonly reader: Reader;
  readonly writes: ReadonlyArray<Area>;
  readonly limits: Limits;
}

const badOutput = (message: string, hint = `Correct what the script puts in ${MATERIALIZATION_MANIFEST}.`) =>
  new ScriptFailed({ code: "script-bad-output", message, hint });

const quoted = (path: string): string => JSON.stringify(path);

const parse = <A>(schema: Schema.Codec<A>, bytes: Uint8Array) =>
  Schema.decodeUnknownResult(Schema.fromJsonString(schema))(new TextDecoder().decode(bytes));

/** The first part of a path that is a link, or else is not the folder or file that it has to be. */
function obstacleTo(reader: Reader, path: string, kind: "file" | "folder"): string | undefined {
  if (path === "") return undefined;
  return obstacleTo(reader, parentOf(path), "folder") ?? ((reader.kind(path) ?? kind) === kind ? undefined : path);
}

function checkedDestination({ layout, reader, writes }: Terms, typed: string): string {
  const path = confine(typed);
  if (!path || !covers(writes, path)) throw denied("write", quoted(typed));
  const protection = protectionOf(layout, reader, path);
  if (protection !== undefined) throw denied("write", quoted(path), `${protection}, whatever its scopes.`);
  const obstacle = obstacleTo(reader, path, "file");
  if (obstacle === undefined) return path;
  const problem = reader.kind(obstacle) === "other" ? "is a link or a special file" : "is in the way";
  throw denied("write", quoted(path), `${quoted(obstacle)} ${problem}. Move it, or write somewhere else.`);
}

function expectDistinct(destinations: ReadonlyArray<string>): void {
  const folded = destinations.map(foldPath);
  const clash = folded.findIndex((path, index) => folded.some((other, at) => at !== index && isWithin(other, path)));
  if (clash < 0) return;
  throw badOutput(`The script writes ${quoted(destinations[clash] ?? "")} twice`, "Give each file a path of its own.");
}

/** The writes that may be published. Throws `ScriptFailed` if even one may not, and `Unreadable`. */
export function materialize({ output, changed, removed }: Leavings, terms: Terms): ScriptResult {
  const { limits } = terms;
  const bytesOf = (name: string, file = output.get(confine(name) ?? "")): Uint8Array => {
    if (file === undefined) throw badOutput(`The source ${quoted(name)} is no regular file in outputRoot`);
    if (file.size > limits.fileBytes) throw overLimit(limits, "fileBytes", quoted(name));
    return file.read();
  };
  if (removed[0] !== undefined) {
    throw denied("delete", quoted(removed[0]), "A script can add and change files, but not remove or rename them.");
  }

  const parsed = output.has(MATERIALIZATION_MANIFEST) ? parse(Manifest, bytesOf(MATERIALIZATION_MANIFEST)) : undefined;
  if (parsed !== undefined && Result.isFailure(parsed)) {
    throw badOutput(`${MATERIALIZATION_MANIFEST}: ${parsed.failure.message.replace(/\s+/g, " ").slice(0, 300)}`);
  }
  const manifest = parsed?.success;
  const declared = manifest?.writes ?? [];
  if (declared.length + changed.size > limits.files) throw overLimit(limits, "files");

  let total = 0;
  const accept = (source: string, typed: string, type: string, file?: Left): ScriptWrite => {
    const destination = checkedDestination(terms, typed);
    const write = { source, destination, type, bytes: bytesOf(source, file), inPlace: file !== undefined };
    // One source can be declared many times.
    if ((total += write.bytes.length) > limits.diskBytes) throw overLimit(limits, "diskBytes");
    return write;
  };
  const writes = [
    ...declared.map(({ source, destination, type }) => accept(source, destination, type ?? "text")),
    ...Array.from(changed, ([path, file]) => accept(path, path, "text", file)),
  ];
  expectDistinct(writes.map(({ destination }) => destination));

  const isPublic = declared.some(({ visibility }) => visibility === "public") ||
    writes.some(({ destination }) => isWithin(foldPath(destination), PUBLIC_FOLDER));
  const report = manifest?.publicRedactionReport?.source;
  if (isPublic && (report === undefined || Result.isFailure(parse(PassedReport, bytesOf(report))))) {
    throw badOutput('The script writes a public file, and has no publicRedactionReport whose status is "pass"');
  }
  return { status: manifest?.status ?? undefined, writes };
}
