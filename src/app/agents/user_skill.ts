// The skill that teaches an agent the tool, in a user's home folder.
import * as Effect from "effect/Effect";
import SKILL from "../../../templates/agents/SKILL.md" with { type: "text" };
import { skillIn } from "../../domain/agents/agents.ts";
import { Draft } from "../../domain/changes/draft.ts";
import { reading, Refused } from "../../domain/errors.ts";
import { withLf } from "../../domain/text.ts";
import { Host } from "../../services/host.ts";

export const AGENTS = ["codex", "claude", "gemini", "openclaw", "agents"] as const;
type Agent = typeof AGENTS[number];

export interface SkillRequest {
  readonly agent: Agent | "all";
  readonly home: string | undefined;
}

const skillFile = (agent: Agent): string => skillIn(`.${agent}`);

/** Says for each agent whether its skill is this version's. */
export const surveySkills = Effect.fn("surveySkills")(function* (request: SkillRequest) {
  const host = yield* Host;
  const typed = request.home ?? host.home();
  if (!typed) {
    return yield* new Refused({ code: "no-home", message: "There is no home folder", hint: "Name one with --home." });
  }
  const home = yield* host.locate(typed);
  const { reader } = host.outside(home);
  const targets = yield* reading(() =>
    (request.agent === "all" ? AGENTS : [request.agent]).map((agent) => {
      const text = reader.text(skillFile(agent));
      const skill = text === undefined ? "missing" : withLf(text) === SKILL ? "current" : "stale";
      return { agent, file: `${home}/${skillFile(agent)}`, skill } as const;
    })
  );
  return { home, targets };
});

export const writeSkills = Effect.fn("writeSkills")(function* (home: string, agents: ReadonlyArray<Agent>) {
  const { reader, apply } = (yield* Host).outside(home);
  const draft = new Draft(reader);
  for (const agent of agents) draft.write(skillFile(agent), SKILL);
  yield* apply(yield* reading(() => draft.toChange(undefined)));
});
