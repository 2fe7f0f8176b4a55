// Takes from the Worker what Deno's permissions do not govern.
import { registerHooks } from "node:module";
import process from "node:process";

/** Those that reach nothing but through a permission. `module`, `vm`, `v8`, `sqlite` and the like are left out. */
const BUILTINS = new Set([
  ...["assert", "assert/strict", "buffer", "console", "crypto", "events", "fs", "fs/promises", "os", "path"],
  ...["path/posix", "path/win32", "process", "querystring", "readline", "readline/promises", "stream"],
  ...["stream/promises", "string_decoder", "timers", "timers/promises", "url", "util", "zlib"],
]);

/** The permission that a refused module stands for, where that says more than "import". */
const PERMISSIONS: ReadonlyArray<readonly [RegExp, string]> = [
  [/^(node:)?(child_process|cluster)$/, "run"],
  [/^(node:)?(net|tls|dgram|dns|https?|http2)(\/|$)/, "net"],
];

/** Worded as Deno words its own refusals, so that one reader serves both. */
const refusal = (permission: string, subject: string): Error =>
  new Deno.errors.NotCapable(`Requires ${permission} access to ${JSON.stringify(subject)}`);

function withdraw(owner: object, permission: string, names: ReadonlyArray<string>): void {
  for (const name of names) {
    const refuse = function () {
      throw refusal(permission, name);
    };
    const value = name === "caches" ? new Proxy({}, { get: refuse }) : refuse;
    Object.defineProperty(owner, name, { value, writable: false, configurable: false });
  }
}

function allowOnly(modules: ReadonlySet<string>): void {
  // The script shares this realm, and could redefine any method that the hooks were to look up later.
  const allowed: Record<string, string> = Object.create(null);
  for (const url of modules) allowed[url] = url;
  for (const name of BUILTINS) allowed[name] = allowed[`node:${name}`] = `node:${name}`;
  const files: Record<string, { path: URL; format: "json" | "module" }> = Object.create(null);
  for (const url of modules) files[url] = { path: new URL(url), format: url.endsWith(".json") ? "json" : "module" };
  const { readTextFileSync } = Deno;

  registerHooks({
    resolve(specifier, { parentURL }) {
      const url = allowed[specifier] ?? allowed[URL.parse(specifier, parentURL)?.href ?? ""];
      if (url !== undefined) return { url, shortCircuit: true };
      throw refusal(PERMISSIONS.find(([names]) => names.test(specifier))?.[1] ?? "import", specifier);
    },
    // Never CommonJS, whose `module` object leads to the loader itself.
    load(url, context, next) {
      const file = files[url];
      return file
        ? { format: file.format, source: readTextFileSync(file.path), shortCircuit: true }
        : next(url, context);
    },
  });
}

export function confine(modules: ReadonlyArray<string>): void {
  allowOnly(new Set(modules));
  withdraw(globalThis, "storage", ["caches", "CacheStorage", "Cache"]);
  withdraw(globalThis, "worker", ["Worker", "BroadcastChannel"]);
  // A process needs no permission to signal itself, and SIGUSR1 opens the inspector.
  withdraw(Deno, "signal", ["kill", "addSignalListener"]);
  withdraw(process, "signal", ["kill", "_kill", "_debugProcess", "abort"]);
  withdraw(process, "import", ["binding", "_linkedBinding", "getBuiltinModule"]);
}
