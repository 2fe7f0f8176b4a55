// What passes between the three parts of a run: harness, the child process (host) and its Worker (guest).

/** The first argument that makes a compiled binary act as the host. */
export const HOST_ARGUMENT = "--preset-sandbox-host";

export interface Job {
  /** File URLs: the script, and everything that may be imported. */
  readonly entry: string;
  readonly modules: ReadonlyArray<string>;
  /** Absolute paths. */
  readonly read: ReadonlyArray<string>;
  readonly write: ReadonlyArray<string>;
  /** All that the script sees of an environment. */
  readonly env: Readonly<Record<string, string>>;
  readonly memoryBytes: number;
  /** Where the host writes the `Ending`, out of the script's reach. */
  readonly report: string;
  /** The process of harness, and the folder to remove if that is killed. */
  readonly parent: number;
  readonly stage: string;
}

export type Ending =
  | { readonly kind: "exit"; readonly code: number }
  | { readonly kind: "error"; readonly message: string; readonly stack: string }
  | { readonly kind: "out-of-memory" };

/** The host or the guest: beside this file in the source, and a bundle of its own in a build. */
export const programUrl = (name: "host" | "guest"): URL =>
  new URL(import.meta.url.endsWith(".ts") ? `./${name}.ts` : `./sandbox_${name}.js`, import.meta.url);
