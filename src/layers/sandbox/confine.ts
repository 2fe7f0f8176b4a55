// Takes from the Worker what Deno's permissions do not govern.
import { registerHooks } from "node:module";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { overlookNextOperation } from "./idle.ts";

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

/** Ends the run. Refusals are worded as Deno words its own, so that one reader serves both. */
type Stop = (message: string) => never;

function withdraw(owner: object, permission: string, names: ReadonlyArray<string>): void {
  for (const name of names) {
    const refuse = function () {
      throw new Deno.errors.NotCapable(`Requires ${permission} access to "${name}"`);
    };
    const value = name === "caches" ? new Proxy({}, { get: refuse }) : refuse;
    Object.defineProperty(owner, name, { value, writable: false, configurable: false });
  }
}

function allowOnly(modules: ReadonlyArray<string>, stop: Stop): void {
  // The script shares this realm, and could redefine any method that the hooks were to look up later.
  const allowed: Record<string, string> = Object.create(null);
  for (const url of modules) allowed[url] = url;
  for (const name of BUILTINS) allowed[name] = allowed[`node:${name}`] = `node:${name}`;
  const files: Record<string, { path: string; format: "json" | "module" }> = Object.create(null);
  for (const url of modules) {
    files[url] = { path: fileURLToPath(url), format: url.endsWith(".json") ? "json" : "module" };
  }
  const { readTextFileSync } = Deno;

  registerHooks({
    resolve(specifier, { parentURL }) {
      // Deno loads a `node:` module all the same if this throws, so it either allows or never returns.
      let permission = "import";
      try {
        const url = allowed[specifier] ?? allowed[URL.parse(specifier, parentURL)?.href ?? ""];
        if (url !== undefined) return { url, shortCircuit: true };
        permission = PERMISSIONS.find(([names]) => names.test(specifier))?.[1] ?? permission;
      } catch { /* Refused below. */ }
      return stop(`Requires ${permission} access to "${specifier}"`);
    },
    // Never as CommonJS, whose `module` object leads to the loader itself.
    load(url, context, next) {
      overlookNextOperation();
      const file = files[url];
      if (file === undefined) return allowed[url] ? next(url, context) : stop(`Requires import access to "${url}"`);
      return { format: file.format, source: readTextFileSync(file.path), shortCircuit: true };
    },
  });
}

export function confine(modules: ReadonlyArray<string>, stop: Stop): void {
  allowOnly(modules, stop);
  withdraw(globalThis, "storage", ["caches", "CacheStorage", "Cache"]);
  withdraw(globalThis, "worker", ["Worker", "BroadcastChannel"]);
  // Deno looks for the program before it asks for the permission, which would tell the script what is installed.
  withdraw(Deno, "run", ["Command", "run", "spawn", "spawnAndWait", "spawnAndWaitSync"]);
  // A process needs no permission to signal itself, and SIGUSR1 opens the inspector.
  withdraw(Deno, "signal", ["kill", "addSignalListener"]);
  withdraw(process, "signal", ["kill", "_kill", "_debugProcess", "abort"]);
  withdraw(process, "import", ["binding", "_linkedBinding", "getBuiltinModule"]);
  Reflect.deleteProperty(globalThis, "nodeBootstrap");
  Reflect.deleteProperty(Deno, Reflect.get(Deno, "internal"));
}
