// `dashboard` and `dev`. What they run is loaded only once they do, since help loads every command.
import * as Command from "effect/cli/Command";
import * as Flag from "effect/cli/Flag";
import * as Effect from "effect/Effect";
import { BadUsage } from "../../domain/errors.ts";
import { LOCALES } from "../../domain/project/project.ts";
import { describe } from "../describe.ts";
import { choice, optional, reads, text, toggle } from "../flags.ts";

const load = Effect.promise(() => import("../run_dashboard.ts"));

const shared = {
  host: text("host", "Only 127.0.0.1 is accepted"),
  port: optional(
    Flag.Int("port").pipe(Flag.filter((port) => port >= 0 && port < 65536, () => "a port, from 0 to 65535")),
    "The workbench's port (default: any free one)",
  ),
  locale: choice("locale", LOCALES, "The page's language until its reader chooses one (default: the project's)"),
};

export const dashboard = Command.make(
  "dashboard",
  {
    out: text("out", "Write one HTML file (default: tmp/harness-dashboard.html)"),
    outDir: text("out-dir", "Write a folder, with the data as JSON too"),
    watch: toggle("watch", "Write it again whenever files change"),
    workbench: toggle("workbench", "Serve the workbench as well, without opening it"),
    diffs: toggle("with-diffs", "Include the lines that tasks changed"),
    transcripts: toggle("with-transcripts", "Include the output of runs"),
    localTasks: toggle("with-local-tasks", "Include tasks that are not committed"),
    localPaths: toggle("with-local-paths", "Leave this machine's paths in"),
    ...shared,
    ...reads,
  },
  Effect.fnUntraced(function* (input) {
    if (input.out !== undefined && input.outDir !== undefined) {
      return yield* new BadUsage({ message: "--out and --out-dir cannot go together", hint: "Give one of them." });
    }
    if (input.out === "" || input.outDir === "") {
      return yield* new BadUsage({ message: "The output's path is empty", hint: "Name a file or a folder." });
    }
    if ((input.watch || input.workbench) && input.outDir === undefined) {
      return yield* new BadUsage({ message: "--watch and --workbench need --out-dir", hint: "Or run: harness dev" });
    }
    yield* (yield* load).runDashboard({ ...input, snapshot: true, open: false });
  }),
).pipe(describe("Write a read-only dashboard that opens in any browser", "harness dashboard --out-dir site"));

export const dev = Command.make(
  "dev",
  {
    noOpen: toggle("no-open", "Do not open a browser"),
    outDir: text("out-dir", "Keep a snapshot in this folder as well"),
    ...shared,
    ...reads,
  },
  (input) =>
    Effect.flatMap(
      load,
      ({ runDashboard }) =>
        runDashboard({ ...input, snapshot: !!input.outDir, watch: true, workbench: true, open: !input.noOpen }),
    ),
).pipe(describe("Open the workbench, to review, confirm and follow tasks in a browser", "harness dev"));
