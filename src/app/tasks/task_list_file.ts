import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { reading, Unreadable } from "../../domain/errors.ts";
import { MAX_LISTED_TASKS } from "../../domain/project/limits.ts";
import { readJson } from "../../domain/project/manifest.ts";
import { Host } from "../../services/host.ts";

export const listOfTasks = <A>(entry: Schema.Codec<A>) =>
  Schema.NonEmptyArray(entry).check(
    Schema.isMaxLength(MAX_LISTED_TASKS, { message: `The list is over the limit of ${MAX_LISTED_TASKS} tasks` }),
  );

/** The JSON file that a batch command was given. `shape` is an example, for when it does not fit the schema. */
export const readTaskList = Effect.fnUntraced(function* <A>(file: string, schema: Schema.Codec<A>, shape: string) {
  const text = yield* (yield* Host).readNamed(file);
  const refuse = (line: number, reason: string): Unreadable =>
    new Unreadable({ code: "bad-task-list", file, line, reason, hint: `Write it as ${shape}` });
  const list = yield* Effect.mapError(reading(() => readJson(file, text)), ({ line, reason }) => refuse(line, reason));
  return yield* Schema.decodeUnknownEffect(schema)(list).pipe(
    Effect.mapError(({ message }) => refuse(0, message.replace(/\s+/g, " ").slice(0, 300))),
  );
});
