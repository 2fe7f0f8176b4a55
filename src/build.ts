declare const BUILD_VERSION: string;
declare const BUILD_ID: string | undefined;

/** Filled in by the bundler. Run from source, no two runs share an id, and so none trusts another's cache. */
export const build = typeof BUILD_ID === "undefined"
  ? { version: "dev", id: crypto.randomUUID() }
  : { version: BUILD_VERSION, id: BUILD_ID };
