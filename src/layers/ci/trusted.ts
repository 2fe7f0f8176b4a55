// The project under the rules that another commit has for it.
import * as Effect from "effect/Effect";
import { isPolicy, POLICY_FOLDER } from "../../domain/ci/policy.ts";
import { refuse, Unreadable } from "../../domain/errors.ts";
import { PROFILES_FOLDER } from "../../domain/profiles/profile.ts";
import { filesReader } from "../../domain/changes/files_reader.ts";
import { layoutV1, layoutV2 } from "../../domain/project/layout.ts";
import { confine, isWithin, joinPath, parentOf } from "../../domain/project/paths.ts";
import { DEFAULT_SETTINGS } from "../../domain/project/project.ts";
import type { Reader } from "../../domain/project/reader.ts";
import type { Divergence, Git } from "../../services/git.ts";
import type { Workspace } from "../../services/workspace.ts";
import { withoutCache } from "../cache/cache.ts";
import { cannotWrite } from "../faults.ts";
import { fromProject } from "../git/repository.ts";
import { makeWorkspace } from "../workspace/live.ts";

type Files = ReadonlyArray<readonly [path: string, text: string]>;

/** A v1 project needs no manifest, and is then known by these folders. */
const V1_SIGN = new RegExp(`^(?:.*/)?(?:${layoutV1.planningRoot}|${layoutV1.standardsRoot})/`);

/** A scratch folder that holds `files` and `folders` as a repository would, so that a project is found in it as usual. */
const standIn = (files: Files, folders: Iterable<string>) =>
  Effect.gen(function* () {
    const attempt = <A>(write: () => A) =>
      Effect.try({
        try: write,
        catch: (error) => cannotWrite("a scratch folder", error),
      });
    const top = yield* Effect.acquireRelease(
      attempt(() => Deno.makeTempDirSync({ prefix: "harness-policy-" })),
      (top) => Effect.ignore(attempt(() => Deno.removeSync(top, { recursive: true }))),
    );
    yield* attempt(() => {
      for (const folder of [".git", ...folders, ...files.map(([path]) => parentOf(path))]) {
        Deno.mkdirSync(`${top}/${folder}`, { recursive: true });
      }
      for (const [path, text] of files) Deno.writeTextFileSync(`${top}/${path}`, text);
    });
    return top;
  });

function withPolicyOf(policy: Reader, rest: Reader): Reader {
  const at = (path: string): Reader => isWithin(path, POLICY_FOLDER) ? policy : rest;
  return {
    list: (path) => at(path).list(path),
    text: (path) => at(path).text(path),
    bytes: (path) => at(path).bytes(path),
    kind: (path) => at(path).kind(path),
  };
}

/** `since` is the commit's name, for messages. */
export const trustedWorkspace = Effect.fnUntraced(function* (
  { project, reader }: Workspace["Service"],
  git: Git["Service"],
  { ref, filesAtRef }: Divergence,
  since: string,
) {
  const paths = filesAtRef.filter(isPolicy);
  // Git has only a pointer there, and going on would be to judge by no rules at all.
  const pointer = paths.find((path) => path === POLICY_FOLDER || path === PROFILES_FOLDER);
  if (pointer !== undefined) {
    const reason = `In ${since}: This is a link or a submodule, so the rules behind it cannot be read`;
    return yield* new Unreadable({ file: pointer, line: 0, reason, hint: "Commit the folder itself there first." });
  }
  const texts = yield* git.filesAt(paths.map((path) => ({ sha: ref, path })));
  const policy: Files = paths.map((path, index) => [path, texts[index] ?? ""]);

  const fromTop = (path: string): string => fromProject(project, path);
  const isPlain = (path: string): boolean => confine(path) === path;
  const here = fromTop(project.workingFolder);
  const signs = new Set(filesAtRef.flatMap((path) => V1_SIGN.exec(path)?.map(fromTop) ?? []));
  const top = yield* standIn(
    policy.map(([path, text]) => [fromTop(path), text] as const).filter(([path]) => isPlain(path)),
    [here, ...signs].filter(isPlain),
  );
  const theirs = yield* makeWorkspace({ target: joinPath(top, here), orElse: "anywhere" }, withoutCache).pipe(
    Effect.map(({ project }) => project),
    Effect.catchTag("Unreadable", ({ file, line, reason, code }) => {
      const hint = `The rules are read from ${since}, so mend the file there first.`;
      return Effect.fail(new Unreadable({ file, line, code, reason: `In ${since}: ${reason}`, hint }));
    }),
  );
  const isNew = theirs.mode === "local";
  if (!isNew && theirs.prefix !== project.prefix) {
    return yield* refuse(
      "project-moved",
      `The project's root is "${project.prefix || "."}" here, and "${theirs.prefix || "."}" in ${since}`,
      "A branch cannot move the project that judges it. Have a person merge that change on its own.",
    );
  }
  // A branch that brings the project in gets the usual folders, since its own choice could put code out of sight.
  const layout = !isNew ? theirs.layout : project.layout.name === "v1" ? layoutV1 : layoutV2();
  const ownSettings = !isNew || theirs.prefix === project.prefix;
  return {
    layoutChanged: JSON.stringify(layout) !== JSON.stringify(project.layout),
    workspace: {
      reader: withPolicyOf(filesReader(policy.filter(([path]) => isWithin(path, POLICY_FOLDER))), reader),
      project: {
        ...project,
        layout,
        adopting: project.adopting && (isNew || theirs.adopting),
        settings: ownSettings ? theirs.settings : DEFAULT_SETTINGS,
      },
    } satisfies Workspace["Service"],
  };
}, Effect.scoped);
