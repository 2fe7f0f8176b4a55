import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import { type Context, Hono } from "hono";
import { streamSSE } from "hono/streaming";
import { readDocument, searchTasks } from "../../app/dashboard/documents.ts";
import { type Overview, viewOverview, viewRow } from "../../app/dashboard/overview.ts";
import { viewPresets } from "../../app/dashboard/presets.ts";
import { viewTask } from "../../app/dashboard/task.ts";
import { readTranscript } from "../../app/proof/evidence.ts";
import { imageTypeOf } from "../../domain/dashboard/media.ts";
import type { Failure } from "../../domain/errors.ts";
import { GateRefused } from "../../domain/gate/blocker.ts";
import type { Locale } from "../../domain/project/project.ts";
import { ASSETS } from "../assets.ts";
import { type Refusal, TOKEN_HEADER } from "../protocol.ts";
import { PAGE_END, pageStart, scriptTag, STYLESHEET } from "../shell.ts";
import { type Acting, ACTIONS } from "./actions.ts";
import { knownMethod, NEW_LINK, ownHost, ownOrigin, personOnly, refuse, safeHeaders, smallBody } from "./guards.ts";
import type { Keys } from "./keys.ts";

export type Needs = Effect.Services<Acting | typeof viewOverview | ReturnType<typeof viewTask | typeof searchTasks>>;

/** Finds the project anew, so that each request sees its files, settings and manifest as they are. */
export type InProject = <A>(effect: Effect.Effect<A, Failure, Needs>) => Effect.Effect<A, Failure>;

export interface Bench {
  readonly inProject: InProject;
  readonly host: () => string;
  readonly keys: Keys;
  readonly locale: Locale | undefined;
  /** Fires `change` when files have changed, with their paths as its `detail`. */
  readonly changes: EventTarget;
  /** For a page that has just opened, which may be given what was read while it loaded. */
  readonly firstOverview: Effect.Effect<Overview, Failure>;
}

const MOST_TOLD = 50;

function refusalOf(c: Context, cause: Cause.Cause<Failure>): Response {
  const failure = cause.reasons.find(Cause.isFailReason)?.error;
  if (failure === undefined) {
    return refuse(
      c,
      500,
      "internal-error",
      String(Cause.squash(cause)),
      "harness did not expect this. Please report it.",
    );
  }
  const { code, message, hint } = failure;
  const details = failure instanceof GateRefused ? failure.blockers : undefined;
  const status = code === "bad-usage" ? 400 : code.endsWith("not-found") ? 404 : 409;
  return c.json({ code, error: message, recovery: hint, details } satisfies Refusal, status);
}

/** Whatever a file is, it is an image or text here, and has no origin from which to call the workbench. */
const fileResponse = (path: string, bytes: Uint8Array): Response =>
  new Response(bytes.slice(), {
    headers: {
      "content-type": imageTypeOf(path) ??
        (bytes.includes(0) ? "application/octet-stream" : "text/plain; charset=utf-8"),
      "content-security-policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'",
    },
  });

export function routes({ inProject, host, keys, locale, changes, firstOverview }: Bench): Hono {
  const answer = async <A>(
    c: Context,
    effect: Effect.Effect<A, Failure, Needs>,
    present: (value: A) => Response = (value) => Response.json(value),
    signal?: AbortSignal,
  ): Promise<Response> => {
    const exit = await Effect.runPromiseExit(inProject(effect), { signal });
    return exit._tag === "Success" ? present(exit.value) : refusalOf(c, exit.cause);
  };
  const query = (c: Context, name: string): string => c.req.query(name) ?? "";
  const bodyOf = (c: Context): Promise<unknown> => c.req.json().catch(() => undefined);

  const app = new Hono().use(safeHeaders, ownHost(host), knownMethod, ownOrigin(host), smallBody);
  app.get("/", (c) => c.html(pageStart(STYLESHEET) + scriptTag("app.js") + PAGE_END));
  for (const [name, text] of Object.entries(ASSETS)) {
    const type = `text/${name.endsWith(".css") ? "css" : "javascript"}; charset=utf-8`;
    app.get(`/assets/${name}`, (c) => c.body(text, 200, { "content-type": type }));
  }

  app.get("/api/runtime", (c) => {
    const writable = keys.admits(c.req.header(TOKEN_HEADER));
    return c.json({ mode: "workbench", writableActions: writable ? Object.keys(ACTIONS) : [] });
  });
  const inLocale = (all: Overview): Response => Response.json({ ...all, locale: locale ?? all.locale });
  app.get("/api/overview", (c) => answer(c, viewOverview, inLocale));
  app.get("/api/overview/first", (c) => answer(c, firstOverview, inLocale));
  app.get("/api/task", (c) => answer(c, viewTask(query(c, "id"))));
  app.get("/api/row", (c) => answer(c, viewRow(query(c, "id"))));
  app.get("/api/presets", (c) => answer(c, viewPresets));
  app.get("/api/search", (c) => answer(c, searchTasks(query(c, "q")), undefined, c.req.raw.signal));
  app.get("/api/transcript", (c) => answer(c, readTranscript(query(c, "run"))));
  app.get("/api/document", (c) =>
    answer(
      c,
      readDocument(query(c, "path")).pipe(
        Effect.map((bytes) => new TextDecoder().decode(bytes)),
        Effect.catchTag("Refused", () => Effect.succeed(null)),
      ),
    ));
  app.get("/file", (c) => answer(c, readDocument(query(c, "path")), (bytes) => fileResponse(query(c, "path"), bytes)));
  app.get("/api/events", (c) =>
    streamSSE(c, async (stream) => {
      const tell = (event: Event) =>
        void stream.writeSSE({ data: JSON.stringify((event as CustomEvent).detail.slice(0, MOST_TOLD)) });
      changes.addEventListener("change", tell);
      await stream.writeSSE({ event: "hello", data: "hello" });
      await new Promise<void>((resolve) => stream.onAbort(resolve));
      changes.removeEventListener("change", tell);
    }));

  app.post("/api/session", async (c) => {
    const token = keys.redeem(String(Object(await bodyOf(c)).key));
    return token === undefined
      ? refuse(c, 403, "link-used", "This link has been used already, or is from an earlier run", NEW_LINK)
      : c.json({ token });
  });
  for (const [name, { run }] of Object.entries(ACTIONS)) {
    app.post(`/api/${name}`, personOnly(keys), async (c) => {
      const acting: Effect.Effect<unknown, Failure, Needs> = run(await bodyOf(c));
      return answer(c, Effect.as(acting, { ok: true }));
    });
  }
  return app.notFound((c) => refuse(c, 404, "not-found", "There is nothing here", `Open http://${host()}/`));
}
