// Reading and adding to the two files of records. Lines are only ever added, so two branches merge by union.
import { compareText } from "../project/paths.ts";
import { FILE, type Flaw } from "../tasks/files.ts";
import { isInstant } from "../time.ts";
import { guardOf } from "./guard.ts";
import { type EventOf, recordSchemas, type Run, type Stamp, type TaskEvent } from "./schemas.ts";

/** Both in the order of time and id, which is the same however their lines were merged. */
export interface Records {
  readonly events: ReadonlyArray<TaskEvent>;
  readonly runs: ReadonlyArray<Run>;
  readonly flaws: ReadonlyArray<Flaw>;
}

let guards:
  | { readonly event: (line: unknown) => line is TaskEvent; readonly run: (line: unknown) => line is Run }
  | undefined;

function guardsOf(): NonNullable<typeof guards> {
  if (guards !== undefined) return guards;
  const { event, run } = recordSchemas();
  return guards = { event: guardOf(event), run: guardOf(run) };
}

function parsed(line: string): unknown {
  try {
    return JSON.parse(line.trim());
  } catch {
    return undefined;
  }
}

/** A file's text without a last line that a crash cut short, and with its last line ended. */
function mended(text: string): string {
  const start = text.lastIndexOf("\n") + 1;
  const last = text.slice(start);
  if (last.trim() === "") return text.slice(0, start);
  return last.trimStart().startsWith("{") && parsed(last) === undefined ? text.slice(0, start) : `${text}\n`;
}

function readLines<R extends Stamp>(
  text: string,
  file: string,
  is: (line: unknown) => line is R,
  flaws: Array<Flaw>,
): Array<R> {
  const records = new Map<string, R>();
  mended(text).split("\n").forEach((line, index) => {
    if (line.trim() === "") return;
    const record = parsed(line);
    if (is(record) && isInstant(record.at)) {
      // Two branches that start one task give their starts one id, and the earlier is the task's.
      const twin = records.get(record.id);
      return void records.set(record.id, twin !== undefined && twin.at < record.at ? twin : record);
    }
    flaws.push({
      code: "unreadable-record",
      file,
      line: index + 1,
      message: record === undefined
        ? "This line is torn, or is not JSON"
        : "This line is no record that this version of harness knows",
      fix: "Restore the line from Git or delete it, or upgrade harness if a newer version wrote it.",
    });
  });
  return [...records.values()].sort((a, b) => compareText(a.at, b.at) || compareText(a.id, b.id));
}

/** `textOf` gives a file's text by its name. `folder` is put before the names in what is reported. */
export function readRecords(textOf: (file: string) => string, folder = ""): Records {
  const flaws: Array<Flaw> = [];
  const [events, runs] = [textOf(FILE.events), textOf(FILE.evidence)];
  return {
    events: events === "" ? [] : readLines(events, folder + FILE.events, guardsOf().event, flaws),
    runs: runs === "" ? [] : readLines(runs, folder + FILE.evidence, guardsOf().run, flaws),
    flaws,
  };
}

export const withRecords = (text: string | undefined, records: ReadonlyArray<Stamp>): string =>
  mended(text ?? "") +
  records.map((record) => JSON.stringify(record) + (text?.includes("\r\n") ? "\r\n" : "\n")).join("");

export const fileOf = (record: { readonly type: string }): string =>
  record.type === "run" ? FILE.evidence : FILE.events;

export const eventsOf = <Type extends TaskEvent["type"]>({ events }: Records, type: Type): Array<EventOf<Type>> =>
  events.filter((event): event is EventOf<Type> => event.type === type);

export const notesOf = (records: Records, ...kinds: ReadonlyArray<string>): Array<string> =>
  eventsOf(records, "note").filter(({ kind }) => kinds.includes(kind)).map(({ text }) => text);

/** Gives out stamps that come after every record so far and after each other, whatever the clock says. */
export function stamper({ events, runs }: Records, now: Date, random: (digits: number) => string): () => Stamp {
  let last = Math.max(
    now.getTime() - 1,
    ...[events.at(-1), runs.at(-1)].map((record) => Date.parse(record?.at ?? "") || 0),
  );
  return () => ({ v: 1, id: random(10), at: new Date(++last).toISOString() });
}
