import { fromBinary, toBinary } from "../../domain/text.ts";

export { fromBinary, toBinary };

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export const encode = (text: string): Uint8Array<ArrayBuffer> => encoder.encode(text);

/** Keeps a byte order mark, so that text can be stored again as it was. */
export const decode = (bytes: Uint8Array): string => decoder.decode(bytes);

export function concat(parts: ReadonlyArray<Uint8Array>): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** Added to a byte that is not UTF-8, it gives a lone surrogate, which no real name holds. */
const STRAY_BYTE = 0xdc00;
const NOT_ASCII = /[\u0080-\uffff]/;

/** A file name from its bytes, in binary text. Unlike `decode`, it can be undone whatever the bytes are. */
export function nameFromBinary(binary: string): string {
  if (!NOT_ASCII.test(binary)) return binary;
  const name = decode(fromBinary(binary));
  if (toBinary(encode(name)) === binary) return name;
  return binary.replace(/[\x80-\xff]/g, (byte) => String.fromCharCode(STRAY_BYTE + byte.charCodeAt(0)));
}

export function nameToBinary(name: string): string {
  if (!NOT_ASCII.test(name)) return name;
  return name.replace(
    /([\udc80-\udcff])|[^\udc80-\udcff]+/gu,
    (text, stray) => stray ? String.fromCharCode(text.charCodeAt(0) - STRAY_BYTE) : toBinary(encode(text)),
  );
}
