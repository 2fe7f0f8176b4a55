/** Something wrong at a key of a document. */
export interface Fault {
  readonly code: string;
  readonly path: ReadonlyArray<string | number>;
  readonly message: string;
}

/** The same with its line, and its key in the message. */
export interface PlacedFault extends Omit<Fault, "path"> {
  readonly line: number;
}
