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
}) {
  readonly code = "unreadable-file";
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
