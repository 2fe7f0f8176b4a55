import type { Git } from "../../services/git.ts";
import type { Environment } from "./backend.ts";
import { withSlashes } from "../files.ts";
import { gitService } from "./service.ts";
import { systemDriver } from "./system/driver.ts";
import { findGit } from "./system/runner.ts";

/** Git for the project at `root`, an absolute real path: the system's if `env` has one on its PATH, else our own. */
export function makeGit(root: string, env?: Environment): Git["Service"] {
  const folder = withSlashes(root);
  return gitService(folder, () => env ?? Deno.env.toObject(), (env) => {
    const program = findGit(env);
    if (program !== undefined) return systemDriver(program, folder, env);
    return import("./isomorphic/driver.ts").then(({ isomorphicDriver }) => isomorphicDriver(env));
  });
}
