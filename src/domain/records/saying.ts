import type { TaskEvent } from "./schemas.ts";

/** What an event says, for those that the task's log does not tell of already. */
export function sayingOf(event: TaskEvent): string | undefined {
  switch (event.type) {
    case "note":
    case "decision":
      return event.text;
    case "review":
      return `${event.reviewer} (${event.backend}), ${event.disposition}: ${event.summary}`;
    case "skip":
      return `${event.check} (${event.label}): ${event.reason}`;
    case "dismissed":
      return `${event.command}: ${event.reason}`;
    case "artifact":
      return `${event.label || event.kind}: ${event.name}`;
    default:
      return undefined;
  }
}
