// What the hooks have to say. They read the active task alone, take no lock, and leave an interrupted change as it is.
import * as Effect from "effect/Effect";
import { AGENTS, type Hook, runsHook } from "../../domain/agents/agents.ts";
import { Draft } from "../../domain/changes/draft.ts";
import { ifReadable, reading } from "../../domain/errors.ts";
import { coach, isFinal } from "../../domain/gate/next_step.ts";
import { briefing, NO_TASK } from "../../domain/hooks/briefing.ts";
import type { HookCall } from "../../domain/hooks/protocol.ts";
import { blockOnce, isUnderWay, missingProof, stopReason } from "../../domain/hooks/stop.ts";
import { lessonsTouching, pathsIn } from "../../domain/lessons/relevant.ts";
import { FILE } from "../../domain/tasks/files.ts";
import { goalOf } from "../../domain/tasks/plan.ts";
import { pathIn } from "../../domain/tasks/task.ts";
import { Host } from "../../services/host.ts";
import { Workspace } from "../../services/workspace.ts";
import { gatherProof, planOf } from "../proof/gather.ts";
import { activeTask } from "../tasks/active.ts";

/** In the local folder. */
const STOPS = "stops";

const sessionStart = Effect.gen(function* () {
  const task = yield* activeTask;
  if (task === undefined || isFinal(task)) return NO_TASK;
  const { project, reader } = yield* Workspace;
  const proof = yield* gatherProof(task);
  const plan = task.facts.plan.hasGoal ? goalOf(yield* planOf(task)).join("\n") : "";
  const paths = [
    ...Object.keys(proof.survey?.changed ?? {}),
    ...proof.risk?.contract?.scope?.owned_paths ?? [],
    ...pathsIn(plan),
  ];
  return briefing({
    task,
    plan,
    // A file that cannot be read is among the task's flaws, and so in its next step.
    progress: ifReadable(() => reader.text(pathIn(task, FILE.progress))) ?? "",
    next: coach(task, proof).next,
    lessons: yield* reading(() => lessonsTouching(project.layout, reader, paths)),
  });
});

const stop = Effect.fnUntraced(function* (call: HookCall) {
  const task = yield* activeTask;
  if (task === undefined || !isUnderWay(task)) return undefined;
  const proof = yield* gatherProof(task);
  const blockers = missingProof(task, proof);
  if (blockers.length === 0) return undefined;

  const { reader, apply } = (yield* Host).outside((yield* Workspace).project.localFolder);
  const blocks = yield* Effect.gen(function* () {
    const draft = new Draft(reader);
    const { blocks, memory } = blockOnce((yield* reading(() => draft.text(STOPS))) ?? "", call, task, proof);
    draft.write(STOPS, memory);
    yield* apply(draft.toChange(undefined));
    return blocks;
    // With no memory, as in a read-only project, only the agent's own word rules out a loop.
  }).pipe(Effect.orElseSucceed(() => call.continued === false));
  return blocks ? stopReason(task, blockers) : undefined;
});

/** The text for the agent, if there is any. `agent` is the one in whose settings the hook was found. */
export const answerHook = Effect.fnUntraced(function* (hook: Hook, call: HookCall, agent: string | undefined) {
  // Cursor runs Claude Code's hooks as well as its own, and one answer is enough.
  if (agent === "claude" && call.dialect === "cursor") {
    const { reader } = yield* Workspace;
    const own = ifReadable(() => reader.text(AGENTS.cursor.hooks));
    if (runsHook(own ?? "", hook)) return undefined;
  }
  return hook === "stop" ? yield* stop(call) : yield* sessionStart;
});
