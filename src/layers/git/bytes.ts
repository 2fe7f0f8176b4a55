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

/** One character per byte. Such text sorts as Git sorts, and loses nothing of a name that is not UTF-8. */
export const toBinary = (bytes: Uint8Array): string => atob(bytes.toBase64());

export const fromBinary = (text: string): Uint8Array => Uint8Array.fromBase64(btoa(text));
