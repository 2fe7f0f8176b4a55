// The commands that write something down about a task. None makes a commit.
import * as Command from "effect/cli/Command";
import * as Flag from "effect/cli/Flag";
import * as Effect from "effect/Effect";
import { addDecision, addNote } from "../../app/records/notes.ts";
import { BadUsage } from "../../domain/errors.ts";
import { NOTE_KINDS, type NoteKind, SPEC_IMPACTS } from "../../domain/records/kinds.ts";
import { Host } from "../../services/host.ts";
import { describe } from "../describe.ts";
import { argument, choice, onActiveTask, optionalArgument, repeated, text, toggle } from "../flags.ts";
import { inProject, type ProjectInput } from "../in_project.ts";
import { presentStep } from "../print/step.ts";

const source = {
  text: optionalArgument("text", "What to write down"),
  fromFile: text("from-file", "Take the text from this file, or from standard input for -"),
  ...onActiveTask,
};

interface NoteInput extends ProjectInput {
  readonly text: string | undefined;
  readonly fromFile: string | undefined;
  readonly task: string | undefined;
  readonly json: boolean;
}

const takeNote = (kind: NoteKind, input: NoteInput) =>
  Effect.gen(function* () {
    if ((input.text === undefined) === (input.fromFile === undefined)) {
      return yield* new BadUsage({
        message: "Give the text or --from-file, and only one",
        hint: `For example: harness ${
          kind === "plan" || kind === "context" ? kind : `note --kind ${kind}`
        } "your text"`,
      });
    }
    const { task, record } = yield* addNote(
      input.task,
      kind,
      input.text ?? (yield* (yield* Host).readNamed(input.fromFile ?? "-")),
    );
    yield* presentStep(input.json, `Noted (${kind}).`, { task: task.id, record });
  }).pipe(inProject(input));

export const plan = Command.make("plan", source, (input) => takeNote("plan", input))
  .pipe(
    describe(
      "Add to the task's plan",
      'harness plan "Keep the retry count as it is"',
      "harness plan --from-file plan.md",
    ),
  );

export const context = Command.make("context", source, (input) => takeNote("context", input))
  .pipe(
    describe(
      "Note what would otherwise have to be found out again",
      'harness context "The timeout is set in session.ts"',
    ),
  );

export const note = Command.make(
  "note",
  { kind: Flag.Literals("kind", NOTE_KINDS).pipe(Flag.withDescription(NOTE_KINDS.join(", "))), ...source },
  (input) => takeNote(input.kind, input),
).pipe(describe("Note a learning, a gap or anything else", 'harness note --kind gap "Not tried on Windows"'));

export const decide = Command.make(
  "decide",
  {
    text: argument("text", "What was chosen, and why"),
    specImpact: choice("spec-impact", SPEC_IMPACTS, "What it means for the specs and docs"),
    noSpecImpact: toggle("no-spec-impact", "The same as --spec-impact none"),
    specRefs: repeated("spec-ref", "A spec file that it concerns"),
    ...onActiveTask,
  },
  (input) =>
    Effect.gen(function* () {
      if ((input.specImpact !== undefined) === input.noSpecImpact) {
        return yield* new BadUsage({
          message: "Give --spec-impact or --no-spec-impact, and only one",
          hint: "Add --no-spec-impact, or --spec-impact updated if you changed a spec or doc for it",
        });
      }
      const { text, specRefs, specImpact = "none" } = input;
      const { task, record } = yield* addDecision(input.task, { text, specRefs, specImpact });
      yield* presentStep(input.json, "Noted (decision).", { task: task.id, record });
    }).pipe(inProject(input)),
).pipe(
  describe(
    "Record a decision, and what it means for the spec",
    'harness decide "One retry, not three" --no-spec-impact',
  ),
);
