import * as Effect from "effect/Effect";
import { deciding, ifReadable, reading, Refused } from "../../domain/errors.ts";
import { LOCAL_FOLDER } from "../../domain/project/layout.ts";
import type { Reader } from "../../domain/project/reader.ts";
import { evidenceRecords } from "../../domain/reports/evidence_record.ts";
import { eventsOf } from "../../domain/records/records.ts";
import type { Run } from "../../domain/records/schemas.ts";
import { commandOnActive } from "../../domain/tasks/location.ts";
import type { OpenTask } from "../../domain/tasks/task.ts";
import { Workspace } from "../../services/workspace.ts";
import { addRecord } from "../records/add_records.ts";
import { recordable } from "../records/notes.ts";
import { examineTask } from "./gather.ts";

/** The run that an id, the start of one, or its transcript's name or path names. */
export function findRun(task: OpenTask, reference: string): Run | Refused {
  const typed = reference.replace(/^.*[\\/]|\.log$/g, "");
  const [run, ...others] = task.records.runs.filter(({ id }) => typed !== "" && id.startsWith(typed));
  if (run !== undefined && others.length === 0) return run;
  return new Refused({
    code: run === undefined ? "run-not-found" : "run-ambiguous",
    message: `"${reference}" names ${run === undefined ? "no run" : "several runs"} of ${task.id}`,
    hint: `See the ids with: ${commandOnActive(task, "evidence list")}`,
  });
}

export const listEvidence = (reference: string | undefined) =>
  Effect.map(examineTask(reference), ({ task, proof }) => evidenceRecords(task, proof));

/** How much of a transcript's end is shown. */
const TAIL_BYTES = 4096;
const PAGE_TAIL_BYTES = 256 * 1024;

/** It is made from the id, because a record may have come from anyone. */
const transcriptName = (id: string): string => `transcripts/${id.replace(/\W/g, "")}.log`;

/** As much of a run's output as a page shows, if this machine has it. */
export function transcriptOf(reader: Reader, id: string): string | undefined {
  const bytes = reader.bytes(`${LOCAL_FOLDER}/${transcriptName(id)}`);
  return bytes &&
    (bytes.length > PAGE_TAIL_BYTES ? "…" : "") + new TextDecoder().decode(bytes.subarray(-PAGE_TAIL_BYTES));
}

export const readTranscript = (id: string) =>
  Effect.flatMap(Workspace, ({ reader }) => reading(() => transcriptOf(reader, id) ?? null));

export const showEvidence = Effect.fn("showEvidence")(function* (reference: string | undefined, id: string) {
  const { task, proof } = yield* examineTask(reference);
  const { project, reader } = yield* Workspace;
  const run = yield* deciding(() => findRun(task, id));
  const name = transcriptName(run.id);
  const here = (yield* reading(() => reader.kind(`${LOCAL_FOLDER}/${name}`))) === "file";
  const bytes = ifReadable(() => reader.bytes(`${LOCAL_FOLDER}/${name}`));
  return {
    ...evidenceRecords(task, proof).find((record) => record.id === run.id) ?? { ...run, standing: "" },
    transcriptFile: here ? `${project.localFolder}/${name}` : null,
    output: bytes === undefined ? null : new TextDecoder().decode(bytes.subarray(-TAIL_BYTES)),
  };
});

export const dismissEvidence = Effect.fn("dismissEvidence")(
  function* (reference: string | undefined, id: string, why: string) {
    const reason = yield* recordable("reason", why);
    return yield* addRecord(reference, ({ task }) =>
      deciding(() => {
        const run = findRun(task, id);
        if (run instanceof Refused) return run;
        if (eventsOf(task.records, "dismissed").some((event) => event.run === run.id)) {
          return new Refused({
            code: "run-dismissed",
            message: `Run ${run.id} is dismissed already`,
            hint: "There is nothing to do.",
          });
        }
        return { type: "dismissed", run: run.id, command: run.command, status: run.status, reason } as const;
      }));
  },
);
