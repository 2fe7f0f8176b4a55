// The one home of a task's dependencies: the `Depends On:` line at the head of its plan.
import { type Field, metadataOf } from "../markdown/fields.ts";
import { type HeadList, readHeadList } from "../markdown/head_list.ts";
import type { Outline } from "../markdown/outline.ts";

export const DEPENDS_ON = "Depends On";

/** Below the first section's heading, such a line is the plan's prose. */
export function dependencyList(outline: Outline, lines = metadataOf(outline)): HeadList | undefined {
  const field = lines.get(DEPENDS_ON.toLowerCase());
  const inSection = ({ line }: Field) => outline.headings.some((one) => one.level > 1 && one.line.number < line.number);
  return field && !inSection(field) ? readHeadList(outline, field) : undefined;
}
