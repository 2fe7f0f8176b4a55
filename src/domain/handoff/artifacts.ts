// Where the copies of attachments are kept. The paths are made here and never taken from a record.
import { LOCAL_FOLDER } from "../project/layout.ts";
import type { EventOf } from "../records/schemas.ts";

type Named = Pick<EventOf<"artifact">, "name" | "sha256">;

export const ATTACHMENTS = `${LOCAL_FOLDER}/attachments`;

/** The hash keeps namesakes apart, and keeps a copy from being taken for one of a task's own files. */
const storedName = ({ name, sha256 }: Named): string =>
  `${sha256.slice(0, 12)}-${name.slice(-60)}`.replace(/[^\w.-]+/g, "_").replace(/^\.|\.$/g, "_");

export const localCopyOf = (artifact: Named): string => `${ATTACHMENTS}/${storedName(artifact)}`;

/** Relative to a task's folder, or to an export's. */
export const publishedCopyOf = (artifact: Named): string => `artifacts/${storedName(artifact)}`;
