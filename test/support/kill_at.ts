// Preloaded into harness. It numbers the calls that change the disk or start a program, and lists them on stderr.
// Just before the one numbered KILL_AT, the process gets SIGKILL.
const CALLS = /^(?:chmod|copyFile|link|makeTemp(?:Dir|File)|mkdir|remove|rename|symlink|write(?:Text)?File)(?:Sync)?$/;

const fatal = Number(Deno.env.get("KILL_AT"));
let count = 0;

function step(description: string): void {
  if (++count === fatal) Deno.kill(Deno.pid, "SIGKILL");
  if (!fatal) Deno.stderr.writeSync(new TextEncoder().encode(`step: ${description}\n`));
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
