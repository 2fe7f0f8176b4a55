import type { Driver, Environment } from "../backend.ts";

export function isomorphicDriver(_env: Environment): Driver {
  throw new Error("git is not on PATH");
}
