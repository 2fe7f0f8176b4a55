// A file that a sparse checkout leaves out reads as absent. A missing setting would then ask for nothing, and a
// missing task or ledger would be written over.
import * as Effect from "effect/Effect";
import { Refused } from "../../domain/errors.ts";
import {
  type Layout,
  SETTINGS_FILE,
  tablesOf,
  V1_MANIFEST,
  V2_DEFAULT_ROOT,
  V2_MANIFEST,
} from "../../domain/project/layout.ts";
import { joinPath, parentOf } from "../../domain/project/paths.ts";
import { shellLine } from "../../domain/shell.ts";
import { exists } from "../files.ts";
import { asFailure } from "./failure.ts";
import { fromProject, type Repository, toProject } from "./repository.ts";
import { findGit, Runner } from "./system/runner.ts";

const placesOf = (layout: Layout): Array<string> =>
  [
    parentOf(SETTINGS_FILE),
    V1_MANIFEST,
    joinPath(V2_DEFAULT_ROOT, V2_MANIFEST),
    ...layout.taskRoots.map(({ folder }) => folder),
    layout.releaseArchives,
    layout.generatedRoot,
    layout.ledger,
    layout.closeoutTable,
    layout.moduleRegistry,
    ...Object.values(tablesOf(layout)),
  ].filter((place) => place !== undefined);

async function leftOut(repository: Repository, layout: Layout): Promise<Array<string>> {
  const env = Deno.env.toObject();
  const program = findGit(env);
  if (program === undefined) return []; // The built-in layer refuses every sparse checkout.
  const places = placesOf(layout).map((place) => fromProject(repository, place));
  const listed = await new Runner(program, repository.top, env).fieldsFor(["ls-files", "-z", "-t"], places);
  return listed.filter((field) => field[0] === "S").map((field) => field.slice("S ".length))
    .filter((path) => !exists(`${repository.top}/${path}`)).map((path) => toProject(repository, path));
}

export const refuseLeftOut = Effect.fnUntraced(function* (repository: Repository, layout: Layout) {
  const paths = yield* Effect.tryPromise({ try: () => leftOut(repository, layout), catch: asFailure });
  if (paths.length === 0) return;
  const folders = new Set(paths.map((path) => fromProject(repository, path.split("/", 1)[0] ?? "")));
  return yield* new Refused({
    code: "sparse-checkout",
    message: `This sparse checkout leaves out ${paths[0]}, which harness must read`,
    hint: `At the top of the repository, run: ${shellLine(["git", "sparse-checkout", "add", ...folders])}`,
  });
});
