// The protocol, by Effect's MCP server. scripts/build.ts bundles this file apart, with a copy of Effect of its own, so
// that no other command loads what it needs. Only plain values and promises may therefore pass in and out.
import * as McpProtocol from "effect/ai/McpProtocol";
import * as McpSchema from "effect/ai/McpSchema";
import * as McpServer from "effect/ai/McpServer";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import * as Sink from "effect/Sink";
import * as Stdio from "effect/Stdio";
import * as Stream from "effect/Stream";
import { type InputOf, INSTRUCTIONS, type ToolName, TOOLS } from "./tools.ts";

export interface Connection {
  readonly version: string;
  readonly input: AsyncIterable<Uint8Array>;
  readonly write: (stream: "stdout" | "stderr", text: string) => void;
  /** Never rejects, and settles soon after `cancel`. */
  readonly call: <Name extends ToolName>(
    name: Name,
    input: InputOf<Name>,
    cancel: AbortSignal,
  ) => Promise<{ readonly text: string; readonly failed: boolean }>;
}

const MOST_BYTES_IN_A_LINE = 4 * 2 ** 20;
/** Clients give up on a call that is silent for too long. */
const HEARTBEAT_SECONDS = 5;

/** A client that asks for a version that is not here is offered the first. */
const PROTOCOLS = [
  McpProtocol.v2025_11_25,
  McpProtocol.v2026_07_28,
  McpProtocol.v2025_06_18,
  McpProtocol.v2025_03_26,
  McpProtocol.v2024_11_05,
] as const;

/** Some models fill every argument that they do not mean to give with `null`. */
const withoutNulls = (given: object | undefined): object =>
  Object.fromEntries(Object.entries(given ?? {}).filter(([, value]) => value !== null));

const heartbeat = Effect.fnUntraced(function* (server: McpServer.McpServer["Service"]) {
  const progressToken = (yield* McpSchema.McpRequestContext).requestMetadata?.progressToken;
  if (typeof progressToken !== "string" && typeof progressToken !== "number") return;
  for (let progress = HEARTBEAT_SECONDS;; progress += HEARTBEAT_SECONDS) {
    yield* Effect.sleep(HEARTBEAT_SECONDS * 1000);
    yield* server.notifications["notifications/progress"]({ progressToken, progress });
  }
});

const register = Effect.fnUntraced(function* <Name extends ToolName>(name: Name, { call }: Connection) {
  const server = yield* McpServer.McpServer;
  const { description, input, readOnly } = TOOLS[name];
  const decode = Schema.decodeUnknownEffect(input as Schema.Decoder<InputOf<Name>>, { onExcessProperty: "error" });
  const { properties, required } = Schema.toJsonSchemaDocument(input).schema;
  yield* server.addTool({
    tool: yield* Effect.orDie(
      Schema.decodeUnknownEffect(McpSchema.Tool)({
        name,
        description,
        inputSchema: { type: "object", properties, ...required !== undefined && { required } },
        ...readOnly &&
          { annotations: { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false } },
      }),
    ),
    annotations: Context.empty(),
    handle: Effect.fnUntraced(function* (given: object | undefined) {
      const valid = yield* Effect.mapError(decode(withoutNulls(given)), ({ message }) =>
        new McpSchema.InvalidParams({
          message: `${message.replace(/\s+/g, " ").slice(0, 300)}. ${name} takes ${
            Object.keys(input.fields).join(", ")
          }`,
        }));
      yield* Effect.forkChild(heartbeat(server));
      const { text, failed } = yield* Effect.callback<Awaited<ReturnType<typeof call>>>((resume, cancel) => {
        const answered = call(name, valid, cancel).then((answer) => resume(Effect.succeed(answer)));
        return Effect.promise(() => answered);
      });
      return new McpSchema.CallToolResult({ content: [{ type: "text", text }], ...failed && { isError: true } });
    }),
  });
});

/** Serves until the input ends and every request has its answer. */
export function speak(connection: Connection): Promise<void> {
  const decoder = new TextDecoder();
  const sink = (stream: "stdout" | "stderr") => () =>
    Sink.forEach((chunk: string | Uint8Array) =>
      Effect.sync(() => connection.write(stream, typeof chunk === "string" ? chunk : decoder.decode(chunk)))
    );
  const stdio = Stdio.make({
    args: Effect.succeed([]),
    stdin: Stream.orDie(Stream.fromAsyncIterable(connection.input, (error) => error)),
    stdout: sink("stdout"),
    stderr: sink("stderr"),
  });
  return Effect.forEach(Object.keys(TOOLS) as Array<ToolName>, (name) => register(name, connection)).pipe(
    Effect.andThen(McpServer.runStdio({
      name: "harness",
      version: connection.version,
      instructions: INSTRUCTIONS,
      protocols: PROTOCOLS,
      maxBufferSize: MOST_BYTES_IN_A_LINE,
    })),
    Effect.provide(McpServer.McpServer.layer),
    Effect.provideService(Stdio.Stdio, stdio),
    Effect.runPromise,
  );
}
