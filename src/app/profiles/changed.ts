import * as Effect from "effect/Effect";
import { Refused } from "../../domain/errors.ts";
import { Git } from "../../services/git.ts";
import { type ProfileQuery, Profiles } from "../../services/profiles.ts";
import { changedPathsNow } from "../proof/gather.ts";

/** The checks and reviews that the changed paths call for. What is required is not also suggested. */
export const checksForChanges = Effect.fn("checksForChanges")(function* (query: ProfileQuery) {
  if (!(yield* (yield* Git).inRepository)) {
    const message = "Only a Git repository can tell what has changed";
    return yield* new Refused({ code: "not-git", message, hint: "Leave out --changed, or run: git init" });
  }
  const paths = yield* changedPathsNow;
  const { required, suggested } = yield* (yield* Profiles).match(paths, query);
  return {
    paths,
    required,
    suggested: suggested.filter((one) => !required.some(({ kind, name }) => kind === one.kind && name === one.name)),
  };
});
