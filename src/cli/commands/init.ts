import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { initLocalStore, initProject } from "../../app/project/set_up.ts";
import { deciding } from "../../domain/errors.ts";
import { capabilitiesNamed, CAPABILITY_NAMES } from "../../domain/project/capabilities.ts";
import { describe } from "../describe.ts";
import { choice, locale, text, toggle, writes } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { changeRecords, isDryRun, presentChange } from "../print/change.ts";
import { presentSetUp } from "../print/set_up.ts";

export const init = Command.make(
  "init",
  {
    capabilities: text("capabilities", `Any of these, with commas between: ${CAPABILITY_NAMES.join(", ")}`),
    layout: choice("layout", ["v1", "v2"], "Where the files go, under docs/ (the default) or coding-agent-harness/"),
    locale,
    local: toggle("local", "Commit nothing: keep tasks in .harness-local/, which Git ignores"),
    npmScripts: toggle("add-npm-scripts", "Add harness:check, harness:dev and harness:dashboard to package.json"),
    ...writes,
  },
  Effect.fnUntraced(function* (input) {
    if (input.local || input.noLocalFiles) {
      const outcome = yield* initLocalStore(input).pipe(inProject(input, "anywhere"));
      const record = () => ({ dryRun: isDryRun(outcome), changes: changeRecords(outcome) });
      return yield* presentChange({
        json: input.json,
        outcome,
        headline: "Set up a local store.",
        next: "harness start <name>",
        record,
      });
    }
    const capabilities = yield* deciding(() => capabilitiesNamed(input.capabilities?.split(",") ?? []));
    const setUp = yield* initProject({ ...input, capabilities }, input).pipe(inProject(input, "here"));
    const own = {
      locale: setUp.locale,
      capabilities: setUp.capabilities,
      presetSeed: null,
      nextCommands: ["harness check"],
    };
    yield* presentSetUp("init", input.json, setUp, own);
  }),
).pipe(
  describe(
    "Start a project, and its Git repository if there is none",
    "harness init",
    "harness init --layout v2 --locale zh-CN",
  ),
);
