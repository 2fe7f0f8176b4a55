import { type Identity, noIdentity } from "../../services/git.ts";
import type { Environment } from "./backend.ts";
import type { Config } from "./config.ts";

export interface Signers {
  readonly author: Identity;
  readonly committer: Identity;
}

/** Git's own order of sources. Where Git would guess from the host, the other role stands in. */
export function findSigners(config: Config, env: Environment): Signers | undefined {
  const find = (role: "author" | "committer"): Identity | undefined => {
    const field = (key: "name" | "email") =>
      env[`GIT_${role}_${key}`.toUpperCase()] || config.get(`${role}.${key}`) || config.get(`user.${key}`);
    const name = field("name")?.trim();
    const email = (field("email") || env.EMAIL)?.trim();
    return name && email ? { name, email } : undefined;
  };
  const author = find("author") ?? find("committer");
  return author && { author, committer: find("committer") ?? author };
}

export function requireSigners(config: Config, env: Environment): Signers {
  const signers = findSigners(config, env);
  if (signers !== undefined) return signers;
  throw noIdentity();
}
