import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";

/** What every expected failure tells its reader: a stable code, the cause, and the way out. */
export interface Failure {
  readonly code: string;
  readonly message: string;
  readonly hint: string;
}

/** A request that a rule turned down. Nothing was changed. */
export class Refused extends Schema.TaggedError<Refused>()("Refused", {
  code: Schema.String,
  message: Schema.String,
  hint: Schema.String,
}) {}

export const refuse = (code: string, message: string, hint: string): Refused => new Refused({ code, message, hint });

/** A command line that cannot mean anything. */
export class BadUsage extends Schema.TaggedError<BadUsage>()("BadUsage", {
  message: Schema.String,
  hint: Schema.String,
}) {
  readonly code = "bad-usage";
}

/** A file that is there and cannot be used as it is. */
export class Unreadable extends Schema.TaggedError<Unreadable>()("Unreadable", {
  file: Schema.String,
  /** 0 when the whole file is at fault. */
  line: Schema.Number,
  reason: Schema.String,
  hint: Schema.String,
  code: Schema.String.pipe(Schema.withConstructorDefault(Effect.succeed("unreadable-file"))),
}) {
  override get message(): string {
    return `${this.file}${this.line > 0 ? `:${this.line}` : ""}: ${this.reason}`;
  }
}

/** Git could not do what was asked. This never stands for "clean" or "absent". */
export class GitFailed extends Schema.TaggedError<GitFailed>()("GitFailed", {
  code: Schema.String,
  message: Schema.String,
  hint: Schema.String,
}) {}

/** The disk would not take a change. What was written of it has been undone. */
export class WriteFailed extends Schema.TaggedError<WriteFailed>()("WriteFailed", {
  file: Schema.String,
  reason: Schema.String,
}) {
  readonly code = "write-failed";
  override get message(): string {
    return `Cannot write ${this.file}: ${this.reason}`;
  }
  readonly hint = "Check the folder's permissions and the free space, then run the command again.";
}

/** The system's own words for an error, without the call and the absolute path that Deno adds. */
export const causeOf = (error: unknown): string =>
  (error instanceof Error ? error.message : String(error)).replace(/ \(os error \d+\).*/s, "");

/** Runs code that reads through a `Reader`, whose one expected exception is `Unreadable`. */
export const reading = <A>(read: () => A): Effect.Effect<A, Unreadable> =>
  Effect.suspend(() => {
    try {
      return Effect.succeed(read());
    } catch (error) {
      return error instanceof Unreadable ? Effect.fail(error) : Effect.die(error);
    }
  });

/** The same for a rule that answers with an error when it refuses. */
export const deciding = <A>(decide: () => A): Effect.Effect<Exclude<A, Error>, Extract<A, Error> | Unreadable> =>
  Effect.flatMap(
    reading(decide),
    (answer) =>
      answer instanceof Error ? Effect.fail(answer as Extract<A, Error>) : Effect.succeed(answer as Exclude<A, Error>),
  );

/** What `read` gives or, if it meets a file that cannot be read, what `otherwise` makes of that. */
export function unlessUnreadable<A, B = A>(read: () => A, otherwise: (error: Unreadable) => B): A | B {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unreadable) return otherwise(error);
    throw error;
  }
}

/** What `read` gives, or `undefined` for a file that cannot be read, which `check` reports. */
export const ifReadable = <A>(read: () => A): A | undefined => unlessUnreadable(read, () => undefined);
