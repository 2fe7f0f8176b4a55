import type { Content } from "./change.ts";
import { Draft } from "./draft.ts";
import type { Reader } from "../project/reader.ts";

const NOTHING: Reader = { list: () => [], text: () => undefined, bytes: () => undefined, kind: () => undefined };

/** A reader of files that are held in memory. */
export function filesReader(files: Iterable<readonly [path: string, content: Content]>): Reader {
  const draft = new Draft(NOTHING);
  for (const [path, content] of files) draft.write(path, content);
  return draft;
}
