import { sha256 } from "@noble/hashes/sha2.js";
import { bytesOf, type Content } from "./changes/change.ts";

/** The hex SHA-256 of bytes, or of a text's UTF-8. */
export const digest = (content: Content): string => sha256(bytesOf(content)).toHex();

/** The same from the runtime, which is several times faster on a long text but cannot answer at once. */
export const digestLater = async (text: string): Promise<string> =>
  new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text))).toHex();
