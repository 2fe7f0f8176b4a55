import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { addCapabilities } from "../../app/project/set_up.ts";
import { deciding } from "../../domain/errors.ts";
import { capabilitiesNamed, CAPABILITY_NAMES } from "../../domain/project/capabilities.ts";
import { describe } from "../describe.ts";
import { argument, locale, writes } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { presentSetUp } from "../print/set_up.ts";

export const addCapability = Command.make(
  "add-capability",
  { name: argument("name", CAPABILITY_NAMES.join(", ")), locale, ...writes },
  Effect.fnUntraced(function* (input) {
    const names = yield* deciding(() => capabilitiesNamed([input.name]));
    const setUp = yield* addCapabilities(names, input.locale, input).pipe(inProject(input));
    const capabilities = setUp.capabilities.map((name) => ({
      name,
      state: setUp.layout.name === "v1" ? "scaffolded" : "configured",
    }));
    yield* presentSetUp("add-capability", input.json, setUp, {
      registry: { version: 1, locale: setUp.locale, capabilities },
    });
  }),
).pipe(describe("Declare a capability, and create the files that it needs", "harness add-capability module-parallel"));
