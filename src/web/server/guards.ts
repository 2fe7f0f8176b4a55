// What stands between the workbench and every other page or program on this machine.
import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { type Refusal, TOKEN_HEADER } from "../protocol.ts";
import { policyFor } from "../shell.ts";
import type { Keys } from "./keys.ts";

const MAX_BODY_BYTES = 32 * 1024;

export const refuse = (c: Context, status: ContentfulStatusCode, code: string, error: string, recovery: string) =>
  c.json({ code, error, recovery } satisfies Refusal, status);

const isRead = (c: Context): boolean => c.req.method === "GET" || c.req.method === "HEAD";

/** A site whose name has been pointed at this machine still sends that name. */
export const ownHost = (host: () => string): MiddlewareHandler => async (c, next) =>
  c.req.header("host") === host()
    ? await next()
    : refuse(c, 403, "wrong-host", "This is not the workbench's address", `Open http://${host()}/`);

export const ownOrigin = (host: () => string): MiddlewareHandler => async (c, next) => {
  // Another site's page can read no answer, and is not to set a scan going either.
  const foreign = c.req.path !== "/" && /-site$/.test(c.req.header("sec-fetch-site") ?? "");
  return (isRead(c) ? !foreign : c.req.header("origin") === `http://${host()}`)
    ? await next()
    : refuse(c, 403, "wrong-origin", "Only the workbench's own page can ask for this", `Open http://${host()}/`);
};

export const knownMethod: MiddlewareHandler = async (c, next) =>
  isRead(c) || c.req.method === "POST"
    ? await next()
    : refuse(c, 405, "wrong-method", `${c.req.method} is not supported`, "Use GET or POST.");

export const NEW_LINK = "Run harness dev in your own terminal, and open the link that it gives.";

export const personOnly = (keys: Keys): MiddlewareHandler => async (c, next) =>
  keys.admits(c.req.header(TOKEN_HEADER))
    ? await next()
    : refuse(c, 403, "person-required", "This page did not come by a one-time link, so it can only read", NEW_LINK);

export const smallBody = bodyLimit({
  maxSize: MAX_BODY_BYTES,
  onError: (c) => refuse(c, 413, "body-too-large", `The request is over ${MAX_BODY_BYTES} bytes`, "Shorten the text."),
});

const HEADERS = {
  "content-security-policy": `${policyFor("'self'", "'self'")}; frame-ancestors 'none'`,
  "cache-control": "no-store",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
};

/** A route may set a stricter value first. */
export const safeHeaders: MiddlewareHandler = async (c, next) => {
  await next();
  for (const [name, value] of Object.entries(HEADERS)) if (!c.res.headers.has(name)) c.header(name, value);
};
