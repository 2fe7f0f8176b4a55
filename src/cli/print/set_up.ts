import type { SetUp } from "../../app/project/set_up.ts";
import { CAPABILITIES, CAPABILITY_NAMES } from "../../domain/project/capabilities.ts";
import { isWithin, targetPath } from "../../domain/project/paths.ts";
import { BEGIN } from "../../present/tasks.ts";
import { changeRecords, commitRecord, isDryRun, presentChange } from "./change.ts";

export function presentSetUp(operation: string, json: boolean, setUp: SetUp, own: object) {
  const { layout, locale, capabilities, kept, outcome } = setUp;
  const dryRun = isDryRun(outcome);
  const created = outcome.files.filter(({ action }) => action === "create").map(({ path }) => path);
  const keptAgents = operation === "init" && kept.includes("AGENTS.md") && created.includes(layout.manifest);
  const unlinked = kept.includes("AGENTS.md") && created.some((path) => isWithin(path, layout.standardsRoot));
  const advice = [
    ...keptAgents ? ["track work with harness"] : [],
    ...unlinked ? [`read ${layout.standardsRoot}`] : [],
  ];
  const agentInstructions = advice.length > 0
    ? [`AGENTS.md was kept. Tell agents there to ${advice.join(", and to ")}.`]
    : [];
  return presentChange({
    json,
    outcome,
    next: BEGIN,
    headline: [`Set up ${capabilities.join(", ")} (layout ${layout.name}, ${locale}).`, ...agentInstructions].join(
      "\n",
    ),
    record: (whole) => ({
      dryRun,
      ...own,
      changes: [
        ...changeRecords(outcome),
        ...whole ? kept.map((destination) => ({ destination, action: "skip-existing" })) : [],
      ],
      report: {
        operation,
        agentInstructions,
        ...whole && {
          dryRun,
          target: targetPath(""),
          locale,
          capabilities: CAPABILITY_NAMES.map((name) => ({
            name,
            selected: capabilities.includes(name),
            default: name === "core",
            dependencies: [CAPABILITIES[name].needs ?? []].flat(),
            description: CAPABILITIES[name].purpose,
          })),
          selectedCapabilities: capabilities,
          created,
          skipped: kept,
          verificationCommands: ["harness check"],
        },
      },
      commit: commitRecord(outcome, whole),
    }),
  });
}
