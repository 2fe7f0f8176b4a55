import { readText } from "../files.ts";
import type { Repository } from "./repository.ts";

/** The commits at which a shallow clone ends. Each seems to have no parent, and so to add every file. */
export const shallowEdges = ({ commonDir }: Pick<Repository, "commonDir">): Set<string> =>
  new Set(readText(`${commonDir}/shallow`)?.split("\n").filter(Boolean));
