// How a command's stdout and stderr reach us.

/** A command's output. Each chunk is valid until the next is asked for. */
export interface Output {
  /** What to give `Deno.Command` as both `stdout` and `stderr`. */
  readonly stdio: "piped" | number;
  readonly read: (child: Deno.ChildProcess) => AsyncIterable<Uint8Array>;
  /** Ends the chunks after what is already written, though a process may still hold the other end. */
  readonly stop: () => void;
  readonly close: () => void;
}

const LIBC: Partial<Record<typeof Deno.build.os, { readonly file: string; readonly closeOnExec: bigint }>> = {
  linux: { file: "libc.so.6", closeOnExec: 0x5451n },
  darwin: { file: "/usr/lib/libSystem.B.dylib", closeOnExec: 0x20006601n },
};

const CALLS = {
  pipe: { parameters: ["buffer"], result: "i32" },
  ioctl: { parameters: ["i32", "u64"], result: "i32" },
  read: { parameters: ["i32", "buffer", "usize"], result: "isize" },
  close: { parameters: ["i32"], result: "i32" },
  poll: { parameters: ["buffer", "usize", "i32"], result: "i32" },
  wait: { name: "poll", parameters: ["buffer", "usize", "i32"], result: "i32", nonblocking: true },
} as const;

const POLLIN = 1;
const WAIT_MS = 100;
/** No less than a pipe can hold, so that one read empties it. */
const READ_BYTES = 1 << 20;
/** How many reads may follow one another before signals and timers get a turn. */
const READS_IN_A_ROW = 16;

/**
 * One pipe for both streams, the only way to know their true order. Deno has no call that makes one, and a shell's
 * `2>&1` would change the environment (dash adds PWD and drops names such as `a.b`), so the C library is asked.
 */
function sharedPipe(): Output | undefined {
  const system = LIBC[Deno.build.os];
  if (system === undefined) return undefined;
  let library: Deno.DynamicLibrary<typeof CALLS>;
  try {
    library = Deno.dlopen(system.file, CALLS);
  } catch {
    return undefined;
  }
  const libc = library.symbols;
  const ends = new Int32Array(2);
  if (libc.pipe(ends) !== 0) return void library.close();
  const [ours = -1, theirs = -1] = ends;
  const open = new Set(ends);
  for (const end of open) libc.ioctl(end, system.closeOnExec);
  const close = (end: number) => open.delete(end) && libc.close(end);
  let stopped = false;
  return {
    stdio: theirs,
    async *read() {
      close(theirs);
      const buffer = new Uint8Array(READ_BYTES);
      const watched = Int32Array.of(ours, POLLIN);
      for (let turn = 1, last = false; !last; turn++) {
        last = stopped;
        const ready = turn % READS_IN_A_ROW !== 0 && libc.poll(watched, 1n, 0) > 0;
        if (!ready && await libc.wait(watched, 1n, last ? 0 : WAIT_MS) <= 0) continue;
        const length = Number(libc.read(ours, buffer, BigInt(buffer.length)));
        if (length <= 0) return;
        yield buffer.subarray(0, length);
      }
    },
    stop: () => void (stopped = true),
    close: () => {
      ends.forEach(close);
      library.close();
    },
  };
}

/** A pipe for each stream, merged in the order in which they are read. */
export function separatePipes(): Output {
  const stopping = new AbortController();
  return {
    stdio: "piped",
    async *read(child) {
      // The room lets the last of a finished command's output in while a slow reader keeps us waiting.
      const room = new ByteLengthQueuingStrategy({ highWaterMark: READ_BYTES });
      const merged = new TransformStream<Uint8Array, Uint8Array>({}, undefined, room);
      const writer = merged.writable.getWriter();
      const copy = (stream: ReadableStream<Uint8Array>) =>
        stream.pipeTo(new WritableStream({ write: (chunk) => writer.write(chunk) }), { signal: stopping.signal });
      Promise.allSettled([copy(child.stdout), copy(child.stderr)]).then(() => writer.close()).catch(() => {});
      yield* merged.readable;
    },
    stop: () => stopping.abort(),
    close: () => stopping.abort(),
  };
}

export const openOutput = (): Output => sharedPipe() ?? separatePipes();
