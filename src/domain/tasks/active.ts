// The task that commands mean when they are given none. Each work tree has its own.
import * as Schema from "effect/Schema";
import type { Draft } from "../changes/draft.ts";
import { LOCAL_FOLDER } from "../project/layout.ts";
import type { Reader } from "../project/reader.ts";
import type { TaskLocation } from "./location.ts";

const ACTIVE = `${LOCAL_FOLDER}/active`;

export const activeTaskId = (reader: Reader): string | undefined => reader.text(ACTIVE)?.trim() || undefined;

export const activate = (draft: Draft, { id }: TaskLocation): void => draft.write(ACTIVE, `${id}\n`);

export function deactivate(draft: Draft, { id }: TaskLocation): void {
  if (activeTaskId(draft) === id) draft.remove(ACTIVE);
}

export class NoActiveTask extends Schema.TaggedError<NoActiveTask>()("NoActiveTask", {}) {
  readonly code = "no-active-task";
  override get message(): string {
    return "No task is named, and none is active";
  }
  readonly hint = "Name one (see: harness task-list), or begin one: harness start <name>";
}
