declare const BUILD: { readonly version: string; readonly id: string } | undefined;

/** Filled in by the bundler. Run from source, no two runs share an id, and so none trusts another's cache. */
export const build = typeof BUILD === "undefined" ? { version: "dev", id: crypto.randomUUID() } : BUILD;
