// events.jsonl: what happened to a task, one JSON record a line, only ever added to.
import * as Schema from "effect/Schema";
import { FILE, type Flaw } from "../tasks/files.ts";

const Stamp = { v: Schema.Literal(1), id: Schema.String, at: Schema.String };
const Hashes = Schema.Record(Schema.String, Schema.String);

/** A person's confirmation, bound to what they saw. */
const Seal = Schema.Struct({
  ...Stamp,
  type: Schema.Literal("seal"),
  digest: Schema.String,
  /** The task's own documents, by name. */
  documents: Hashes,
});
export type Seal = typeof Seal.Type;

/** The task went back to work, so that no earlier confirmation counts. */
const Reworked = Schema.Struct({ ...Stamp, type: Schema.Literal("reworked"), confirmation: Schema.String });

const TaskEvent = Schema.Union([Seal, Reworked]);
export type TaskEvent = typeof TaskEvent.Type;
export type Stamp = Pick<TaskEvent, "v" | "id" | "at">;

/** The events by time and id, which is the same order however two branches' lines were merged. */
export function readEvents(text: string): { readonly events: Array<TaskEvent>; readonly flaws: Array<Flaw> } {
  const events = new Map<string, TaskEvent>();
  const flaws: Array<Flaw> = [];
  text.split("\n").forEach((line, index) => {
    if (line.trim() === "") return;
    const event = Schema.decodeUnknownOption(Schema.fromJsonString(TaskEvent))(line.trim());
    if (event._tag === "Some") events.set(event.value.at + event.value.id, event.value);
    else {
      flaws.push({
        code: "unreadable-record",
        file: FILE.events,
        line: index + 1,
        message: "This line is no record that this version of harness knows",
        fix: "Restore the line from Git, or upgrade harness if a newer version wrote it.",
      });
    }
  });
  return { events: [...events].sort(([a], [b]) => a < b ? -1 : 1).map(([, event]) => event), flaws };
}

export const appendEvent = (text: string, event: TaskEvent): string =>
  `${text}${text === "" || text.endsWith("\n") ? "" : "\n"}${JSON.stringify(event)}\n`;
