import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { Unreadable } from "../../domain/errors.ts";
import { Host } from "../../services/host.ts";

/** The JSON file that a batch command was given. `shape` is an example, for when it does not fit the schema. */
export const readTaskList = Effect.fnUntraced(function* <A>(file: string, schema: Schema.Codec<A>, shape: string) {
  const text = yield* (yield* Host).readNamed(file);
  return yield* Schema.decodeEffect(Schema.fromJsonString(schema))(text).pipe(
    Effect.mapError(({ message }) =>
      new Unreadable({
        code: "bad-task-list",
        file,
        line: 0,
        reason: message.replace(/\s+/g, " ").slice(0, 300),
        hint: `Write it as ${shape}`,
      })
    ),
  );
});
