import * as Effect from "effect/Effect";
import { compareText } from "../../domain/project/paths.ts";
import type { Checkout, CommitSummary, Contents, Git, LocatedCommit, Publication } from "../../services/git.ts";
import type { Backend, Driver, Environment } from "./backend.ts";
import { branchTip, branchWork } from "./branches.ts";
import { nameFromBinary } from "./bytes.ts";
import { committability } from "./committability.ts";
import type { Config } from "./config.ts";
import { gather } from "./contents.ts";
import { asFailure } from "./failure.ts";
import { branchOf, type Head, isFullId, sharedBranches } from "./head.ts";
import { findSigners } from "./identity.ts";
import { ignored } from "./ignored.ts";
import { commitNamed } from "./named.ts";
import { prepare } from "./prepare.ts";
import { publish } from "./publish.ts";
import { findRepository, fromProject, type Repository, toProject } from "./repository.ts";
import { baseOf, changedSince } from "./since.ts";
import { shallowEdges } from "./shallow.ts";

/** Unlike `await`, this does not yield for a value that is already there, so a process starts in the caller's turn. */
const andThen = <A, B>(value: A | Promise<A>, next: (value: A) => Promise<B>): Promise<B> =>
  value instanceof Promise ? value.then(next) : next(value);

const checkoutOf = ({ ref, sha }: Head): Checkout => ({ sha, branch: branchOf(ref) });

/** The service over either driver. Neither argument is called before the first use. */
export function gitService(
  root: string,
  environment: () => Environment,
  load: (env: Environment) => Driver | Promise<Driver>,
): Git["Service"] {
  let knownEnv: Environment | undefined;
  let knownDriver: Driver | Promise<Driver> | undefined;
  const env = () => knownEnv ??= environment();
  const driver = () => knownDriver ??= load(env());
  const find = () => findRepository(root, env());
  const attempt = <A>(run: () => Promise<A>) => Effect.tryPromise({ try: run, catch: asFailure });

  // A write asks for committability first, so `prepare` can reuse that reading and a server still sees changes.
  let lastConfig: Config | undefined;
  const readConfig = async (repository: Repository | undefined) =>
    lastConfig = await andThen(driver(), ({ config }) => config(repository));

  const using = <A>(outside: A, run: (backend: Backend, repository: Repository) => Promise<A>) =>
    attempt(() => {
      const repository = find();
      if (repository === undefined) return Promise.resolve(outside);
      return andThen(driver(), ({ open }) => andThen(open(repository), (backend) => run(backend, repository)));
    });

  /** A batch of nothing is answered without Git. */
  const batch = <A>(items: ReadonlyArray<unknown>, nothing: A, run: Parameters<typeof using<A>>[1]) =>
    items.length === 0 ? Effect.succeed(nothing) : using(nothing, run);

  const service: Git["Service"] = {
    children: Effect.succeed([]),

    // A `.git` that cannot be examined counts, so that the next call reports it.
    inRepository: Effect.try(() => find() !== undefined).pipe(Effect.orElseSucceed(() => true)),

    init: attempt(() => {
      lastConfig = undefined;
      return andThen(driver(), ({ init }) => init(root));
    }),

    identity: attempt(async () => findSigners(await readConfig(find()), env())?.author),

    signingKey: attempt(async () => {
      const config = await readConfig(find());
      return config.get("gpg.format") === "ssh" && config.get("user.signingkey") || undefined;
    }),

    status: using([], async (backend, repository) => {
      const entries = await backend.status(repository.prefix);
      return entries.map((entry) => ({ ...entry, path: toProject(repository, entry.path) }))
        .sort((a, b) => compareText(a.path, b.path));
    }),

    tracked: (paths) =>
      batch(paths, [], async (backend, repository) => {
        const files = await backend.tracked(paths.map((path) => fromProject(repository, path)));
        return [...new Set(files)].map((path) => toProject(repository, path));
      }),

    ignored: (paths, moves) =>
      batch(paths, new Set<string>(), (backend, repository) => ignored(repository, backend, paths, moves)),

    head: using<Checkout>({ sha: null, branch: null }, async (backend) => checkoutOf(await backend.head())),

    ancestry: using(
      "",
      async (backend, repository) => [(await backend.head()).sha, ...shallowEdges(repository)].join(),
    ),

    contents: (skip, unwanted = []) =>
      attempt(async (): Promise<Contents | undefined> => {
        const repository = find();
        if (repository === undefined) return undefined;
        const named = (path: string) => toProject(repository, nameFromBinary(path));
        const { listing, dirty, nested, head } = await andThen(
          driver(),
          ({ open }) =>
            gather(
              repository,
              open,
              env(),
              (path) => skip(named(path)),
              unwanted.map((path) => fromProject(repository, path)),
            ),
        );
        return {
          listing,
          prefix: repository.prefix,
          dirty: dirty.map(({ path }) => named(path)).sort(),
          untracked: dirty.filter(({ tracked }) => !tracked).map(({ path }) => named(path)).sort(),
          nested: nested.map(named),
          head: checkoutOf(head),
        };
      }),

    changedSince: (start, sift, unwanted) =>
      using(
        { paths: [], complete: true },
        (backend, repository) => changedSince(repository, backend, start, sift, unwanted),
      ),

    sharedBranches: using([], (_, repository) => Promise.resolve(sharedBranches(repository))),

    branchTip: (name) => using(undefined, (backend) => branchTip(backend, name)),

    branchWork: (name, base) =>
      using(
        undefined,
        async (backend, here) => branchWork({ here, backend, open: (await driver()).open, env: env() }, name, base),
      ),

    divergence: (ref) =>
      using(undefined, async (backend, here) => (await import("./divergence.ts")).divergence(here, backend, ref)),

    baseOf: (start) => using(null, (backend, repository) => baseOf(repository, backend, start)),

    forMany: (starts, memory) =>
      batch(starts, service, async (backend, repository) => {
        const { forMany } = await import("./for_many.ts");
        return forMany(service, attempt, repository, backend, starts, memory);
      }),

    locate: (ids) => {
      const plausible = ids.filter((id) => /^[0-9a-f]{4,64}$/i.test(id));
      return batch(plausible, new Map<string, LocatedCommit>(), async (backend) => {
        const unique = new Set(plausible.map((id) => id.toLowerCase()));
        const found = await backend.locate([...unique], (await backend.head()).sha);
        return new Map(plausible.flatMap((id) => {
          const commit = found.get(id.toLowerCase());
          return commit === undefined ? [] : [[id, commit]];
        }));
      });
    },

    commitNamed: (name) => using(undefined, (backend) => commitNamed(backend, name)),

    summarize: (shas) =>
      batch(shas, new Map<string, CommitSummary>(), async (backend, repository) => {
        const summaries = await backend.summarize([...new Set(shas.filter(isFullId))]);
        return new Map([...summaries].map(([sha, { subject, paths }]) => [
          sha,
          { subject, paths: paths.map((path) => toProject(repository, path)).sort(compareText) },
        ]));
      }),

    lastHolding: (path, text) =>
      using(undefined, async (backend, repository) => {
        const tip = (await backend.head()).sha;
        return tip === null ? undefined : backend.lastHolding(tip, fromProject(repository, path), text);
      }),

    filesAt: (files) =>
      batch<ReadonlyArray<string | undefined>>(
        files,
        files.map(() => undefined),
        (backend, repository) =>
          backend.filesAt(files.map(({ sha, path }) => ({ sha, path: fromProject(repository, path) }))),
      ),

    committability: using(
      "not-git",
      (backend, repository) => committability(repository, backend, readConfig(repository), env()),
    ),

    prepare: (request) =>
      using(
        undefined,
        async (backend, repository) =>
          prepare(repository, backend, lastConfig ?? await readConfig(repository), env(), request),
      ),

    publish: (commit) =>
      using<Publication>({ stands: false }, (backend, repository) => publish(repository, backend, commit)),
  };
  return service;
}
