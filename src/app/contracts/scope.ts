import * as Effect from "effect/Effect";
import { Refused } from "../../domain/errors.ts";
import { confine, isWithin, joinPath } from "../../domain/project/paths.ts";
import { hashesOf } from "../../domain/proof/survey.ts";
import { scopeOf } from "../../domain/risk/scope.ts";
import { named } from "../../domain/text.ts";
import { examineTask, gatherProof } from "../proof/gather.ts";
import { addRecord, requireSurvey } from "../records/add_records.ts";
import { repositoryPaths } from "./repository_paths.ts";

export const showScope = (reference: string | undefined) =>
  Effect.map(
    examineTask(reference),
    ({ task, proof }) => ({
      task: task.id,
      ...scopeOf(task, proof),
      declared: proof.risk?.contract?.scope?.owned_paths ?? [],
      warnings: proof.risk?.doubts ?? [],
    }),
  );

/** Takes files that the user had dirty into the task, and so into its reviews. */
export const adoptPaths = (reference: string | undefined, typed: ReadonlyArray<string>) =>
  addRecord(
    reference,
    Effect.fnUntraced(function* ({ task, project }) {
      const proof = yield* gatherProof(task);
      const { snapshot } = yield* requireSurvey(proof.survey);
      const theirs = scopeOf(task, proof).protected;
      const adopted: Array<string> = [];
      const { fromTyped, inProject } = yield* repositoryPaths;
      for (const path of typed) {
        const plain = confine(path);
        const located = plain === undefined ? yield* fromTyped(path) : undefined;
        const place = plain === undefined ? located && inProject(located) : joinPath(project.workingFolder, plain);
        const found = theirs.filter((file) => (place !== undefined && isWithin(file, place)) || file === path);
        if (found.length === 0) {
          return yield* new Refused({
            code: "path-not-protected",
            message: `${path} was not dirty when the task began`,
            hint: `These were: ${named(theirs) || "none"}`,
          });
        }
        adopted.push(...found);
      }
      return { type: "adopted", paths: hashesOf(snapshot, adopted) } as const;
    }),
  );
