import type { Git } from "../../services/git.ts";
import type { Driver, Environment } from "./backend.ts";
import { withSlashes } from "../files.ts";
import { recallingDriver } from "./recalling.ts";
import { gitService } from "./service.ts";
import { systemDriver } from "./system/driver.ts";
import { findGit } from "./system/runner.ts";

/** Git for the project at `root`, an absolute real path: the system's if `env` has one on its PATH, else our own. */
export function makeGit(root: string, env?: Environment, stays = false): Git["Service"] {
  const folder = withSlashes(root);
  const adapted = (driver: Driver): Driver => stays ? recallingDriver(driver) : driver;
  return gitService(folder, () => env ?? Deno.env.toObject(), (env) => {
    const program = findGit(env);
    if (program !== undefined) return adapted(systemDriver(program, folder, env));
    return import("./isomorphic/driver.ts").then(({ isomorphicDriver }) => adapted(isomorphicDriver(env)));
  });
}
