// What a reviewer asked for when they sent a task back.
import type { Records } from "../records/records.ts";
import type { EventOf, Hashes } from "../records/schemas.ts";
import type { Proof } from "./proof.ts";

/** The last request for changes, until the task is confirmed or closed. */
export function standingRequest({ events }: Records): EventOf<"returned"> | undefined {
  const last = events.findLast(({ type }) => type === "returned" || type === "seal" || type === "closed");
  return last?.type === "returned" ? last : undefined;
}

const areSame = (one: Hashes, other: Hashes): boolean =>
  Object.keys({ ...one, ...other }).every((path) => one[path] === other[path]);

/** That request, while nothing has been changed or run since it was made. */
export function unansweredRequest(records: Records, proof: Proof): string | undefined {
  const request = standingRequest(records);
  return request && areSame(request.paths, proof.survey?.changed ?? {}) &&
      areSame(request.documents, proof.documents) && records.runs.every(({ at }) => at <= request.at)
    ? request.reason
    : undefined;
}
