// Everything that the page can change, by its path below /api/. Each is one of the command line's use cases.
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { FOR_REAL } from "../../app/desk.ts";
import { addFinding } from "../../app/findings/findings.ts";
import { decideLesson } from "../../app/lessons/lessons.ts";
import { installPreset, seedPresets, uninstallPreset } from "../../app/presets/manage.ts";
import { confirmShownTask } from "../../app/tasks/confirm.ts";
import { blockTask, completeTask, requestChanges, startTask } from "../../app/tasks/lifecycle.ts";
import { BadUsage } from "../../domain/errors.ts";
import { DECISIONS } from "../../domain/lessons/candidates.ts";
import { SEVERITIES } from "../../domain/records/kinds.ts";

function action<Fields extends Readonly<Record<string, Schema.Codec<unknown>>>, A, E, R>(
  fields: Fields,
  act: (body: Schema.Struct<Fields>["Type"]) => Effect.Effect<A, E, R>,
) {
  const decode = Schema.decodeUnknownEffect(
    Schema.Struct(fields) as unknown as Schema.Codec<Parameters<typeof act>[0]>,
  );
  const run = (body: unknown) =>
    decode(body).pipe(
      Effect.mapError(({ message }) =>
        new BadUsage({ message, hint: `Send a JSON object of ${Object.keys(fields).join(", ")}.` })
      ),
      Effect.flatMap(act),
    );
  return { act, run };
}

const Text = Schema.String;
const onTask = { taskId: Text, message: Schema.optional(Text) };
const onShelf = { scope: Schema.Literals(["project", "user"]) };

export const ACTIONS = {
  "tasks/task-start": action(onTask, (body) => startTask(body.taskId, body, FOR_REAL)),
  "tasks/task-block": action(onTask, (body) => blockTask(body.taskId, body, FOR_REAL)),
  "tasks/task-complete": action(onTask, (body) => completeTask(body.taskId, body, FOR_REAL)),
  "tasks/request-changes": action(
    { taskId: Text, reason: Text },
    ({ taskId, reason }) => requestChanges(taskId, reason, FOR_REAL),
  ),
  "tasks/review-complete": action(
    { ...onTask, confirmText: Text, seen: Text },
    ({ taskId, confirmText, seen, message }) => confirmShownTask(taskId, { typed: confirmText, seen, message }),
  ),
  "tasks/finding": action(
    { taskId: Text, summary: Text, severity: Schema.Literals(SEVERITIES) },
    (body) => addFinding(body.taskId, body, FOR_REAL),
  ),
  "tasks/lesson-decision": action(
    {
      taskId: Text,
      candidateId: Text,
      decision: Schema.Literals(DECISIONS),
      reason: Schema.optional(Text),
      detail: Schema.optional(Text),
    },
    (body) => decideLesson(body.taskId, body.candidateId, body, FOR_REAL),
  ),
  // Consent to a preset's scripts is given on the command line, where they are listed.
  "presets/install": action(
    { source: Text, ...onShelf },
    ({ source, scope }) => installPreset(source, { scope, force: false, allowScripts: false }),
  ),
  "presets/seed": action(onShelf, ({ scope }) => seedPresets({ scope, force: false, ...FOR_REAL })),
  "presets/uninstall": action(
    { id: Text, confirmText: Text, ...onShelf },
    Effect.fnUntraced(function* ({ id, confirmText, scope }) {
      if (confirmText === id) return yield* uninstallPreset(id, scope);
      return yield* new BadUsage({ message: `"${confirmText}" is not the preset's id`, hint: `The id is ${id}` });
    }),
  ),
};

export type ActionName = keyof typeof ACTIONS;
export type BodyOf<Name extends ActionName> = Parameters<typeof ACTIONS[Name]["act"]>[0];
export type Acting = ReturnType<typeof ACTIONS[ActionName]["run"]>;
