import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Semaphore from "effect/Semaphore";
import { viewOverview } from "../app/dashboard/overview.ts";
import { Person } from "../services/person.ts";
import { readAhead } from "../web/server/read_ahead.ts";
import { type Address, serve } from "../web/server/serve.ts";
import { placesToWatch, watch } from "../web/server/watch.ts";
import { type SnapshotOptions, writeFile, writeFolder } from "../web/snapshot/write.ts";
import { inProject, type ProjectInput, saveCaches } from "./in_project.ts";
import { printJson, printLines, printNotes } from "./output.ts";
import { untilStopped } from "./until_stopped.ts";

export interface DashboardInput extends ProjectInput, SnapshotOptions, Address {
  readonly json: boolean;
  readonly out?: string | undefined;
  readonly outDir: string | undefined;
  readonly snapshot: boolean;
  readonly watch: boolean;
  readonly workbench: boolean;
  readonly open: boolean;
}

export const runDashboard = Effect.fnUntraced(function* (input: DashboardInput) {
  const stays = input.watch || input.workbench;
  const here = inProject({ ...input, stays });
  const write = here(
    input.outDir === undefined
      ? writeFile(input.out ?? "tmp/harness-dashboard.html", input)
      : writeFolder(input.outDir, input),
  );
  const path = input.snapshot ? yield* write : undefined;
  const report = (line: string, url?: string) => input.json ? printJson({ path, url }) : printLines([line]);
  if (!stays) return yield* report(path ?? "");

  const stopped = yield* Effect.forkChild(untilStopped, { startImmediately: true });
  const places = yield* here(placesToWatch);
  const changes = new EventTarget();
  watch(
    places,
    { quiet: input.workbench ? 15 : 300, except: path },
    (detail) => changes.dispatchEvent(new CustomEvent("change", { detail })),
  );

  // One snapshot is written at a time, and at most one waits for its turn.
  const turn = Semaphore.makeUnsafe(1);
  let waiting = false;
  const rewrite = Effect.sync(() => waiting = false).pipe(
    Effect.andThen(write),
    Effect.catch(({ message, hint }) => printNotes([`warning: ${message}`, `hint: ${hint}`])),
    turn.withPermit,
  );
  changes.addEventListener("change", () => {
    if (path === undefined || !input.watch || waiting) return;
    waiting = true;
    Effect.runFork(rewrite);
  });

  if (input.workbench) {
    const ahead = readAhead(here(viewOverview), changes);
    const bench = { inProject: here, changes, locale: input.locale, firstOverview: ahead.take };
    const { url, makeLink } = yield* serve(input, bench);
    yield* report(`harness dev: ${url}`, url);
    const given = yield* Effect.flatMap(Person, ({ handLinks }) => handLinks(makeLink, input)).pipe(inProject(input));
    // The project is read while the browser starts.
    yield* ahead.start;
    if (!given) {
      yield* printNotes([
        "warning: The page can only read. To decide in it, a person runs harness dev in their own terminal.",
      ]);
    }
  } else yield* report(path ?? "");
  // Saving holds up every request, so it waits for the first view, and is not repeated before the end.
  yield* Effect.forkChild(Effect.delay(saveCaches, "3 seconds"));
  yield* Fiber.join(stopped);
  yield* turn.take(1);
  yield* saveCaches;
});
