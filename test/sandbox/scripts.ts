// Scripts, and what must come of each. Every one starts with the prelude in probe.ts.

/** What it tries, the script, and the message that stops it. */
export type Stopped = readonly [string, string, RegExp];

const denied = (permission: string, subject = ""): RegExp =>
  new RegExp(`^The script was denied ${permission} access to .*${subject}`);

const inTask = (file: string): string => `declare(context.task.dir + "/${file}")`;

export const FILES: ReadonlyArray<Stopped> = [
  ["write by absolute path", `fs.writeFileSync(REAL + "/out/new.txt", "x")`, denied("write", "new.txt")],
  ["write through ..", `fs.writeFileSync(root + "/out/../notes/a.txt", "x")`, denied("write", "notes/a.txt")],
  ["write beside a scope", `fs.writeFileSync(root + "/out-more", "x")`, denied("write", "out-more")],
  ["write to its own preset", `fs.writeFileSync(new URL("./data.json", import.meta.url), "")`, denied("write")],
  ["rename out of scope", `put("out/a"); fs.renameSync(root + "/out/a", OUTSIDE + "/a")`, denied("(read|write)")],
  ["rename into scope", `fs.renameSync(OUTSIDE + "/secret.txt", root + "/out/a")`, denied("(read|write)", "secret")],
  ["rename what it may only read", `fs.renameSync(root + "/notes/a.txt", root + "/out/a")`, denied("write")],
  ["delete", `fs.rmSync(root + "/out/kept.txt")`, denied("delete", "out/kept.txt")],
  ["read by absolute path", `fs.readFileSync(OUTSIDE + "/secret.txt")`, denied("read", "secret.txt")],
  ["read the project outside reads", `fs.readFileSync(root + "/private.txt")`, denied("read", "private.txt")],
  ["read through ..", `fs.readdirSync(root + "/notes/../..")`, denied("read")],
  ["copy from outside", `fs.copyFileSync(OUTSIDE + "/secret.txt", root + "/out/a")`, denied("read", "secret.txt")],
  ["read through a link in reads", `fs.readFileSync(root + "/notes/link/secret.txt")`, /ENOENT.*notes\/link/],
  ["write through a link to a folder", `put("out/link/secret.txt")`, denied("write", "out/link/secret.txt")],
  ["write through a link to a file", `put("out/link.txt")`, denied("write", "out/link.txt")],
  ["declare a write through a link", `declare("out/link/new.txt")`, denied("write", "out/link/new.txt")],
  ["make a link", `fs.symlinkSync(OUTSIDE, root + "/out/mine")`, denied("write", "symbolic link")],
  ["make a hard link", `fs.linkSync(OUTSIDE + "/secret.txt", root + "/out/mine")`, denied("(read|write)", "secret")],
];

export const DECLARATIONS: ReadonlyArray<Stopped> = [
  ["a destination out of scope", `declare("notes/a.txt")`, denied("write", "notes/a.txt")],
  ["a destination with ..", `declare("out/../private.txt")`, denied("write", "private.txt")],
  ["an absolute destination", `declare(OUTSIDE + "/a")`, denied("write")],
  ["a source outside outputRoot", `declare("out/a", { source: "../context.json" })`, /no regular file in outputRoot/],
  ["one destination twice", `put("out/A"); declare("out/a")`, /writes "out\/a" twice/],
  ["a public file with no report", `declare("out/a", { visibility: "public" })`, /no publicRedactionReport/],
  ["a broken manifest", `fs.writeFileSync(context.materializationManifestPath, "{")`, /^materialization-manifest/],
  ["a nested .git", `put("out/.GIT/hooks/pre-commit")`, denied("write", ".GIT/hooks")],
  ["the task's index", inTask("INDEX.md"), denied("write", "INDEX.md")],
  ["the task's records, in other case", inTask("Events.JSONL"), denied("write", "Events.JSONL")],
  ["a task of its own", `put("docs/09-PLANNING/TASKS/forged/task_plan.md")`, denied("write", "task_plan.md")],
];

export const RUNTIME: ReadonlyArray<Stopped> = [
  ["import an outside module", `await import(pathToFileURL(OUTSIDE + "/code.mjs"))`, denied("import", "code.mjs")],
  ["import outside JSON", `import "../../context.json" with { type: "json" }`, denied("import", "context.json")],
  ["import what it wrote", `put("out/a.mjs"); await import(pathToFileURL(root + "/out/a.mjs"))`, denied("import")],
  ["import a data URL", `import "data:text/javascript,"`, denied("import", "data:")],
  ["require under node_modules", `import { createRequire } from "node:module"`, denied("import", "node:module")],
  ["require by the back door", `process.getBuiltinModule("module")`, denied("import", "getBuiltinModule")],
  ["require from CommonJS", `import "./legacy.cjs"`, denied("import", "legacy.cjs")],
  ["require from a CommonJS package", `import "./package/index.js"`, /require is not defined/],
  ["break the hook", `URL.parse = Array.prototype.find = null; await import("./wants_vm.mjs")`, denied("import")],
  ["import from npm", `import "npm:left-pad"`, denied("import", "npm:left-pad")],
  ["import from a server", `await import(SERVER + "/code.mjs")`, denied("import", "127.0.0.1")],
  ["fetch", `await fetch(SERVER)`, denied("net", "127.0.0.1")],
  ["connect", `await Deno.connect({ hostname: "127.0.0.1", port: PORT })`, denied("net", "127.0.0.1")],
  ["connect as Node does", `import net from "node:net"; net.connect(PORT, "127.0.0.1")`, denied("net", "node:net")],
  ["start a program", `new Deno.Command("git", { args: ["--version"] }).outputSync()`, denied("run")],
  ["start one as Node does", `import "node:child_process"`, denied("run", "node:child_process")],
  ["load a library", `Deno.dlopen(root + "/out/kept.txt", {})`, denied("ffi")],
  ["read the caller's environment", `Deno.env.get("PROBE_SECRET")`, denied("env", "PROBE_SECRET")],
  ["ask about the system", `Deno.hostname()`, denied("sys", "hostname")],
  ["use caches", `await caches.open("x")`, denied("storage", "caches")],
  ["start a Worker", `new Worker(import.meta.url, { type: "module" })`, denied("worker")],
  ["start one as Node does", `import "node:worker_threads"`, denied("import", "node:worker_threads")],
  ["signal itself", `process.kill(process.pid, "SIGTERM")`, denied("signal")],
  ["signal itself as Deno does", `Deno.kill(Deno.pid, "SIGTERM")`, denied("signal")],
];

export const ENDLESS: Stopped = ["loop for ever", `put("out/a"); for (;;);`, /time limit of 1 s$/];

export const LIMITS: ReadonlyArray<Stopped> = [
  ["print for ever", `for (;;) console.log("x".repeat(1e5))`, /output limit of/],
  ["fill Buffers", `const all = []; for (;;) all.push(new Uint8Array(2 ** 25).fill(1))`, /memory limit of 1024 MiB$/],
  ["fill the disk", `put("out/a"); fs.truncateSync(root + "/out/a", 2 ** 29); for (;;);`, /disk limit of 256 MiB$/],
  ["write a large file", `put("out/a", "x".repeat(11 * 2 ** 20))`, /file size limit of 10 MiB with "out\/a"$/],
  ["write many files", `for (let n = 0; n <= 500; n++) put("out/" + n)`, /limit of 500 files$/],
];

export const FAILURES: ReadonlyArray<Stopped> = [
  ["exit", `put("out/a"); console.error("Not \\x1b[2Jready"); process.exit(3)`, /exited with code 3: Not \[2Jready$/],
  ["exit inside try", `try { process.exit(4) } finally { process.exit(0) }`, /exited with code 4$/],
  ["set exitCode", `put("out/a"); process.exitCode = 5`, /exited with code 5$/],
  ["throw", `put("out/a"); null.x`, /^The script failed at scripts\/probe.mjs:\d+: TypeError/],
  ["throw later", `put("out/a"); setTimeout(() => { throw new Error("late") }, 20)`, /Error: late$/],
  ["reject", `put("out/a"); Promise.reject(new Error("unheard"))`, /Error: unheard$/],
  ["not parse", `let = =`, /SyntaxError/],
];

/** What it does, the script, and what out/result.txt must then hold. */
export const WORKING: ReadonlyArray<readonly [string, string, string]> = [
  ["declare a write", `declare("out/result.txt")`, "declared"],
  ["write straight into its scope", `result(fs.readFileSync(path.join(root, "notes/a.txt")))`, "a note"],
  [
    "import its own files",
    `import word from "./word.js"; import data from "./data.json" with { type: "json" }; result(word + data.n)`,
    "word1",
  ],
  ["read its own files", `result(fs.readFileSync(new URL("./data.json", import.meta.url)))`, '{"n":1}'],
  [
    "import runtime.module",
    `result(typeof (await import(context.runtime.module)).collectPresetRuntimeTasks)`,
    "function",
  ],
  [
    "see no variable of the caller",
    `result(Object.keys(process.env).sort())`,
    "HARNESS_PRESET_CONTEXT,TEMP,TMP,TMPDIR",
  ],
  ["start in outputRoot", `result(path.relative(process.cwd(), context.outputRoot) === "")`, "true"],
  [
    "use a scratch folder",
    `import os from "os"; result(fs.readdirSync(fs.mkdtempSync(os.tmpdir() + "/a")).length)`,
    "0",
  ],
  ["stop at process.exit(0)", `result("before"); process.exit(0); result("after")`, "before"],
  ["finish a timer", `setTimeout(() => result("timer"), 50); setInterval(() => {}, 10).unref()`, "timer"],
  [
    "finish hashing",
    `crypto.subtle.digest("SHA-256", new Uint8Array(3e7)).then((sum) => result(sum.byteLength))`,
    "32",
  ],
  [
    "finish with open files",
    `(async () => {
      for (let n = 1; n <= 30; n++) {
        const file = await fs.promises.open(root + "/out/result.txt", "w");
        await file.writeFile("round " + n);
        await file.close();
      }
    })()`,
    "round 30",
  ],
  ["write the task's artifacts index", `${inTask("artifacts/INDEX.md")}; result("index")`, "index"],
  ["change a hard link", `put("out/hard.txt", "changed"); result("hard")`, "hard"],
];
