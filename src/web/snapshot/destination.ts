// Where a snapshot may go. It is written beside its place and then moved there, so nothing is ever half replaced.
import * as Effect from "effect/Effect";
import { causeOf, Refused, WriteFailed } from "../../domain/errors.ts";
import { LOCAL_FOLDER } from "../../domain/project/layout.ts";
import { baseName, isWithin, joinPath, nearestOf, parentOf } from "../../domain/project/paths.ts";
import type { Project } from "../../domain/project/project.ts";
import { shellWord } from "../../domain/shell.ts";
import { Host } from "../../services/host.ts";
import { GENERATOR } from "../shell.ts";

export const MARKER = ".harness-dashboard";

/** All that a dashboard folder holds. */
const OWN_NAMES = [MARKER, "index.html", "README.md", "assets", "data", ".gitignore", ".DS_Store"];

function isEarlierFile(path: string): boolean {
  using file = Deno.openSync(path);
  const start = new Uint8Array(512);
  return new TextDecoder().decode(start.subarray(0, file.readSync(start) ?? 0)).includes(GENERATOR);
}

function objectionTo(
  path: string,
  kind: "file" | "folder",
  { root, layout }: Project,
  host: Host["Service"],
): string | undefined {
  if (isWithin(root, path) || path === "") return "holds the project";
  const kept = [layout.harnessRoot, layout.planningRoot, layout.governanceRoot, LOCAL_FOLDER, ".git"].filter(Boolean);
  const keeper = kept.find((folder) => isWithin(path, joinPath(root, folder)));
  if (keeper !== undefined) return `lies in ${keeper}/`;
  const above = nearestOf({ has: host.exists }, parentOf(path));
  if (above && Deno.statSync(above).isFile) return `lies below ${baseName(above)}, which is a file`;
  const parent = host.outside(parentOf(path)).reader;
  const found = parent.kind(baseName(path));
  if (found === undefined) return undefined;
  if (kind === "file") return found === "file" && isEarlierFile(path) ? undefined : "is not an earlier dashboard";
  if (found !== "folder") return "is not a folder";
  const names = parent.list(baseName(path)).map(({ name }) => name);
  if (names.length > 0 && !names.includes(MARKER)) return "is not empty, and is not an earlier dashboard";
  const stranger = names.find((name) => !OWN_NAMES.includes(name));
  return stranger && `holds ${stranger}, which is no part of a dashboard`;
}

export const onDisk = <A>(file: string, operation: () => A): Effect.Effect<A, WriteFailed> =>
  Effect.try({ try: operation, catch: (error) => new WriteFailed({ file, reason: causeOf(error) }) });

/** The absolute path, if a dashboard may go there. */
export const destinationOf = Effect.fnUntraced(function* (typed: string, kind: "file" | "folder", project: Project) {
  const host = yield* Host;
  if (kind === "file" && /[\\/]\.?$/.test(typed)) {
    return yield* new Refused({
      code: "output-refused",
      message: `Cannot write the dashboard to ${typed}: it names a folder, and --out takes a file`,
      hint: `harness dashboard --out-dir ${shellWord(typed)}`,
    });
  }
  const path = yield* host.locate(typed);
  const objection = yield* onDisk(typed, () => objectionTo(path, kind, project, host));
  if (objection !== undefined) {
    return yield* new Refused({
      code: "output-refused",
      message: `Cannot write the dashboard to ${typed}: it ${objection}`,
      hint: `Name a new ${kind}, such as tmp/harness-dashboard${kind === "file" ? ".html" : ""}`,
    });
  }
  return path;
});

/** Lets `fill` write at a draft's path, and then puts the draft at `typed`. Gives the absolute path. */
export const replacing = Effect.fnUntraced(function* <E, R>(
  typed: string,
  kind: "file" | "folder",
  project: Project,
  fill: (draft: string) => Effect.Effect<void, E, R>,
) {
  const path = yield* destinationOf(typed, kind, project);
  // The draft lies in a folder that Git ignores, so that the check which fills it does not see it.
  const stage = yield* Effect.acquireRelease(
    onDisk(typed, () => {
      Deno.mkdirSync(parentOf(path) || "/", { recursive: true });
      return Deno.makeTempDirSync({ dir: parentOf(path) || "/", prefix: `${MARKER}-` });
    }),
    (stage) => Effect.ignore(onDisk(typed, () => Deno.removeSync(stage, { recursive: true }))),
  );
  yield* onDisk(typed, () => Deno.writeTextFileSync(`${stage}/.gitignore`, "*\n"));
  yield* fill(`${stage}/new`);
  const { exists } = yield* Host;
  yield* onDisk(typed, () => {
    if (kind === "folder" && exists(path)) Deno.renameSync(path, `${stage}/old`);
    Deno.renameSync(`${stage}/new`, path);
  });
  return path;
}, Effect.scoped);
