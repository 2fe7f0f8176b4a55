const encoder = new TextEncoder();

/** Shared, since only one file is being written at any moment. Filling it is twice as fast as making new bytes. */
const buffer = new Uint8Array(2 ** 20);

/** Adds texts to the end of a file, which it makes if need be. */
export function append(path: string, ...texts: ReadonlyArray<string | ReadonlyArray<string>>): void {
  using file = Deno.openSync(path, { create: true, append: true });
  let size = 0;
  const flush = (): void => {
    for (let done = 0; done < size;) done += file.writeSync(buffer.subarray(done, size));
    size = 0;
  };
  for (let text of texts.flat()) {
    while (text !== "") {
      const { read, written } = encoder.encodeInto(text, buffer.subarray(size));
      size += written;
      text = text.slice(read);
      if (text !== "") flush();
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
    add: (items: ReadonlyArray<string | ReadonlyArray<string>>): void =>
      append(path, items.flatMap((item) => [count++ === 0 ? "" : ",", item].flat())),
    end: (): void => append(path, "]}\n"),
  };
}
