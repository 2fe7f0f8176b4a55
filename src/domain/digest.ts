import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { bytesOf, type Content } from "./changes/change.ts";

/** The hex SHA-256 of bytes, or of a text's UTF-8. */
export const digest = (content: Content): string => bytesToHex(sha256(bytesOf(content)));
