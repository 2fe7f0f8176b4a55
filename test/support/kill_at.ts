// Preloaded into harness. It names the calls that change the disk or start a program, and lists them on stderr.
// Just before the one that KILL_AT names, or gives the number of, the process gets SIGKILL.
const CALLS = /^(?:chmod|copyFile|link|makeTemp(?:Dir|File)|mkdir|remove|rename|symlink|write(?:Text)?File)(?:Sync)?$/;

const fatal = Deno.env.get("KILL_AT");
const counts = new Map<string, number>();
let total = 0;

/** A step's name is the same in every run: its description without random parts, and how often that has come up. */
function step(description: string): void {
  const kind = description.replace(/[\da-f-]{8,}|(?<=objects\/)\w\w\b|\d+$/g, "#");
  counts.set(kind, (counts.get(kind) ?? 0) + 1);
  const name = `${counts.get(kind)}. ${kind}`;
  if (name === fatal || String(++total) === fatal) Deno.kill(Deno.pid, "SIGKILL");
  if (!fatal) Deno.stderr.writeSync(new TextEncoder().encode(`step: ${name}\n`));
}

for (const [name, call] of Object.entries(Deno).filter(([name]) => CALLS.test(name))) {
  Object.assign(Deno, {
    [name]: (...args: Array<unknown>) => {
      step(`${name} ${typeof args[0] === "string" ? args[0] : ""}`);
      return Reflect.apply(call as () => unknown, Deno, args);
    },
  });
}

Object.assign(Deno, {
  Command: class extends Deno.Command {
    constructor(program: string, options: Deno.CommandOptions = {}) {
      step(`spawn ${options.args?.find((word) => /^[a-z-]+$/.test(word) && word[0] !== "-")}`);
      super(program, options);
    }
  },
});
