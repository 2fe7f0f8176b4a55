import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { briefOnProject } from "../../app/project/brief.ts";
import { BadUsage } from "../../domain/errors.ts";
import { escapeText } from "../../domain/markdown/inline.ts";
import { briefFacts, briefLines } from "../../present/brief.ts";
import { describe } from "../describe.ts";
import { common, toggle } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { printJson, printLines } from "../output.ts";

export const brief = Command.make(
  "brief",
  { markdown: toggle("markdown", "Print it as Markdown"), ...common },
  Effect.fnUntraced(function* (input) {
    if (input.json && input.markdown) {
      return yield* new BadUsage({ message: "--json and --markdown are two formats", hint: "Choose one." });
    }
    const found = yield* briefOnProject.pipe(inProject({ ...input, readOnly: true }, "anywhere"));
    if (input.json) return yield* printJson(found);
    yield* printLines(
      input.markdown
        ? ["# Brief", "", ...briefFacts(found).map(([label, value]) => `- **${label}:** ${escapeText(value)}`)]
        : briefLines(found),
    );
  }),
).pipe(describe("Say what is here: Git, instructions, spec, profile and active task. Writes nothing", "harness brief"));
