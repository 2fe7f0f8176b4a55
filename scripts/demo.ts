// Takes a throwaway project through the main job, with the built program, and fails if any step ends otherwise.
import { createRequire } from "node:module";
import { shellLine } from "../src/domain/shell.ts";

const { bundle, flags }: { bundle: string; flags: Array<string> } = createRequire(import.meta.url)(
  "../bin/runtime.cjs",
);
const project = await Deno.makeTempDir({ prefix: "harness-demo-" });
const env = { GIT_AUTHOR_NAME: "Demo", GIT_AUTHOR_EMAIL: "demo@example.com", GIT_CONFIG_GLOBAL: `${project}/none` };

async function harness(expected: number, ...args: Array<string>): Promise<void> {
  console.log(`$ ${shellLine(["harness", ...args])}`);
  const command = new Deno.Command(Deno.execPath(), { args: [...flags, bundle, ...args], cwd: project, env });
  const { code } = await command.spawn().status;
  if (code !== expected) throw new Error(`That ended with ${code}, not ${expected}`);
}

const say = (text: string): void => console.log(`\n# ${text}`);
const writeClamp = (body: string): Promise<void> =>
  Deno.writeTextFile(`${project}/clamp.cjs`, `module.exports = (n, low, high) => ${body};\n`);
const TEST = ["validate", "--why", "both ends are clamped", "--", "node", "test.cjs"];

try {
  say("A new project, and a task in it");
  await harness(0, "init");
  await harness(0, "start", "clamp", "--plan", "Keep a number within a range");

  say("The agent writes code and a test, and says that it is done");
  await writeClamp("Math.min(Math.max(n, low), high)");
  await Deno.writeTextFile(
    `${project}/test.cjs`,
    'const clamp = require("./clamp.cjs");\nprocess.exitCode = clamp(-1, 0, 9) === 0 && clamp(10, 0, 9) === 9 ? 0 : 1;\n',
  );
  await harness(1, "task-complete");

  say("It runs the test, and then touches the code once more");
  await harness(0, ...TEST);
  await writeClamp("Math.max(low, Math.min(high, n))");
  await harness(1, "task-complete");

  say("With fresh proof, the task closes");
  await harness(0, "validate", "--again");
  await harness(0, "task-complete", "--message", "Clamps at both ends");

  say("A standard task also needs a person's confirmation, which no agent can give");
  await harness(0, "start", "clamp-nan", "--budget", "standard", "--plan", "Treat NaN as the low end");
  await writeClamp("Math.max(low, Math.min(high, n || low))");
  await harness(0, ...TEST);
  await harness(0, "task-review", "--message", "NaN gives the low end");
  await harness(1, "task-complete");

  say("The project as it stands");
  await harness(0, "task-list");
  await harness(0, "check");
} finally {
  await Deno.remove(project, { recursive: true });
}
