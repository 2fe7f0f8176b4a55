// Turns the bundle in dist/ into standalone executables. See docs/install.md.
import { parseArgs } from "node:util";
import { compileNative, TARGETS } from "./compile/native.ts";
import { compileOffline } from "./compile/offline.ts";
import { CompileFailed, writeChecksums } from "./compile/parts.ts";

const USAGE = `npm run compile -- [--offline | --target ${Object.keys(TARGETS).join("|")}]`;

function readArguments() {
  try {
    const options = { offline: { type: "boolean" }, target: { type: "string", multiple: true } } as const;
    return parseArgs({ args: Deno.args, options }).values;
  } catch (error) {
    throw new CompileFailed(error instanceof Error ? error.message : String(error), USAGE);
  }
}

async function compile(): Promise<Array<string>> {
  const { offline, target } = readArguments();
  if (offline && target !== undefined) throw new CompileFailed("--offline builds for this system only", USAGE);
  if (offline) return [await compileOffline()];
  const names = target ?? Object.keys(TARGETS);
  const unknown = names.find((name) => !Object.hasOwn(TARGETS, name));
  if (unknown !== undefined) throw new CompileFailed(`Unknown target "${unknown}"`, USAGE);
  const files = [];
  for (const name of names) files.push(await compileNative(name));
  return files;
}

try {
  const files = await compile();
  await writeChecksums(files);
  for (const file of files) console.log(`${file} (${Math.round(Deno.statSync(file).size / 1e6)} MB)`);
} catch (error) {
  if (!(error instanceof CompileFailed)) throw error;
  console.error(`error: ${error.message}\nhint: ${error.hint}`);
  Deno.exit(1);
}
