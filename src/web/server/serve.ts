import * as Effect from "effect/Effect";
import { Refused } from "../../domain/errors.ts";
import { Keys } from "./keys.ts";
import { type Bench, routes } from "./routes.ts";

const HOST = "127.0.0.1";

export interface Address {
  readonly host: string | undefined;
  readonly port: number | undefined;
}

/** Serves the workbench until the process ends. */
export const serve = Effect.fnUntraced(function* ({ host, port = 0 }: Address, bench: Omit<Bench, "host" | "keys">) {
  if (host !== undefined && host !== HOST) {
    return yield* new Refused({
      code: "host-refused",
      message: `The workbench listens on ${HOST} only`,
      hint: "To share the project's state, write a snapshot: harness dashboard",
    });
  }
  const keys = new Keys();
  const app = routes({ ...bench, keys, host: (): string => new URL(url).host });
  const server = yield* Effect.try({
    try: () => Deno.serve({ hostname: HOST, port, onListen: () => {} }, app.fetch),
    catch: (error) =>
      new Refused({
        code: "port-unavailable",
        message: `Cannot listen on port ${port}: ${error instanceof Deno.errors.AddrInUse ? "it is taken" : error}`,
        hint: "Leave --port out, and a free one is chosen.",
      }),
  });
  const url: string = `http://${HOST}:${server.addr.port}/`;
  // A fragment is sent to no server, and so is in no log.
  return { url, makeLink: (): string => `${url}#key=${keys.issue()}` };
});
