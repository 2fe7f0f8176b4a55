// Times the MCP server as a client sees it: one start, and then calls to a server that is running.
import { formatTable } from "../src/domain/markdown/tables.ts";
import { type Argv, BenchError, type Machine } from "./machine.ts";
import { median, WARM_UPS } from "./measure.ts";

export interface Served {
  readonly project: string;
  readonly cwd: string;
  /** The id of a task that is in progress. */
  readonly task: string;
}

const GREETING = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "bench", version: "1" } };

const CALLS: Readonly<Record<string, (task: string) => object>> = {
  "next": (task) => ({ task }),
  "task-list": () => ({}),
  "task-log": (task) => ({ task, message: "Found the cause" }),
};

function startServer(machine: Machine, harness: Argv, cwd: string) {
  const server = machine.command({ argv: [...harness, "mcp"], cwd }, "piped").spawn();
  const [input, output] = [server.stdin.getWriter(), server.stdout.pipeThrough(new TextDecoderStream()).getReader()];
  const send = (message: object) =>
    input.write(new TextEncoder().encode(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`));
  let id = 0;
  return {
    send,
    async ask(method: string, params: object): Promise<void> {
      await send({ id: id++, method, params });
      let line = "";
      while (!line.endsWith("\n")) {
        const { value } = await output.read();
        if (value === undefined) throw new BenchError(`mcp ended: ${await new Response(server.stderr).text()}`);
        line += value;
      }
      const { result } = JSON.parse(line);
      if (result === undefined || result.isError) throw new BenchError(`mcp answered ${line}`);
    },
    async [Symbol.asyncDispose]() {
      await input.close();
      await Promise.all([server.status, output.cancel(), server.stderr.cancel()]);
    },
  };
}

/** The median of what `take` says that it took. */
async function medianOf(runs: number, take: () => number | Promise<number>): Promise<string> {
  const times: Array<number> = [];
  for (let run = 0; run < WARM_UPS + runs; run++) times.push(await take());
  return median(times.slice(WARM_UPS)).toFixed(0);
}

async function timed(work: () => Promise<void>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export async function timeMcp(machine: Machine, harness: Argv, { project, cwd, task }: Served, runs: number) {
  const row = [
    project,
    await medianOf(runs, () => machine.run({ argv: ["node", "-e", "0"], cwd }).ms),
    await medianOf(runs, async () => {
      const started = performance.now();
      await using server = startServer(machine, harness, cwd);
      await server.ask("initialize", GREETING);
      return performance.now() - started;
    }),
  ];
  await using server = startServer(machine, harness, cwd);
  await server.ask("initialize", GREETING);
  await server.send({ method: "notifications/initialized" });
  for (const [name, inputFor] of Object.entries(CALLS)) {
    row.push(await medianOf(runs, () => timed(() => server.ask("tools/call", { name, arguments: inputFor(task) }))));
  }
  return row;
}

export const mcpTable = (rows: ReadonlyArray<ReadonlyArray<string>>): string =>
  formatTable(
    [
      "Project",
      "`node -e 0` ms",
      "MCP start to initialized ms",
      ...Object.keys(CALLS).map((name) => `Warm ${name} ms`),
    ],
    rows,
  );
