/** Reads a child's stdout as text, a step at a time. */
export function listen(child: Deno.ChildProcess) {
  const reader = child.stdout.getReader();
  const bytes: Array<number> = [];
  const text = () => new TextDecoder().decode(Uint8Array.from(bytes));
  return {
    bytes,
    /** All the text so far, once it holds `wanted` or, without that, has ended. */
    async until(wanted?: string): Promise<string> {
      while (wanted === undefined || !text().includes(wanted)) {
        const { value } = await reader.read();
        if (value === undefined) break;
        for (const byte of value) bytes.push(byte);
      }
      return text();
    },
    hangUp: () => reader.cancel(),
  };
}

/** A process that is dead and not yet reaped does not count. */
export function isRunning(pid: number): boolean {
  const { stdout } = new Deno.Command("ps", { args: ["-o", "stat=", "-p", String(pid)] }).outputSync();
  return /^\s*[^Z\s]/.test(new TextDecoder().decode(stdout));
}

export function temporaryFolder(): { readonly path: string } & Disposable {
  const path = Deno.makeTempDirSync({ prefix: "harness-capture-" });
  return { path, [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }) };
}
