const encoder = new TextEncoder();

/** Shared, since only one file is being written at any moment. Filling it is twice as fast as making new bytes. */
const buffer = new Uint8Array(2 ** 20);

/** Text, or bytes as `btoa` gives them. */
export type Piece = string | { readonly base64: string };

/** Adds to the end of a file, which it makes if need be. */
export function append(path: string, ...pieces: ReadonlyArray<Piece | ReadonlyArray<Piece>>): void {
  using file = Deno.openSync(path, { create: true, append: true });
  let size = 0;
  const flush = (): void => {
    for (let done = 0; done < size;) done += file.writeSync(buffer.subarray(done, size));
    size = 0;
  };
  for (const piece of pieces.flat()) {
    const isText = typeof piece === "string";
    for (let rest = isText ? piece : piece.base64; rest !== "";) {
      const room = buffer.subarray(size);
      const { read, written } = isText ? encoder.encodeInto(rest, room) : room.setFromBase64(rest);
      size += written;
      rest = rest.slice(read);
      if (rest !== "") flush();
    }
  }
  flush();
}

/** Writes a file that ends with a list, a batch of items at a time. `empty` is its JSON with none. */
export function listFile(path: string, empty: string) {
  let count = 0;
  append(path, empty.slice(0, -2));
  return {
    /** Each item is its JSON, whole or in pieces. */
    add: (items: ReadonlyArray<string | ReadonlyArray<Piece>>): void =>
      append(path, items.flatMap((item) => [count++ === 0 ? "" : ",", item].flat())),
    end: (): void => append(path, "]}\n"),
  };
}

/** Writes a script that hands the page one part, whose JSON is in pieces. */
export const putPart = (folder: string, name: string, pieces: ReadonlyArray<Piece>): void =>
  append(`${folder}/assets/part-${name}.js`, `(window.harnessParts ??= {})["${name}"] = `, pieces, ";\n");
