// A Q2 task with a large contract and a long record, for timing the gate.
import type { Argv, Machine } from "./machine.ts";

export const REQUIREMENTS = 200;
export const RUNS = 5000;
/** Each test file holds the tests of this many requirements. A run covers one file, and finds as many changed. */
const PER_FILE = 10;
const FILES = REQUIREMENTS / PER_FILE;

const upTo = (count: number): Array<number> => Array.from({ length: count }, (_, index) => index);
const fileOf = (part: number): string => `test/part${part}.test.js`;
const testOf = (index: number): string => `${fileOf(Math.floor(index / PER_FILE))}::keeps rule ${index}`;

const requirement = (index: number): string => `
  - id: REQ-${index}
    statement: An order that breaks rule ${index} is refused, with the reason
    priority: must
    test_plan:
      strategies: [unit]
      cases:
        - id: TC-${index}
          type: negative
          strategy: unit
          description: It is refused
          tests: ["${testOf(index)}"]`;

/** The last run of each test file is fresh, and the earlier ones are of other content. */
export function generateContract(machine: Machine, harness: Argv): string {
  const cwd = machine.folder();
  const run = (...args: Argv) => JSON.parse(machine.run({ argv: [...harness, ...args], cwd }).stdout);
  const write = (path: string, text: string): void => Deno.writeTextFileSync(`${cwd}/${path}`, text);
  for (const folder of ["src", "test"]) Deno.mkdirSync(`${cwd}/${folder}`);
  for (const part of upTo(FILES)) write(fileOf(part), `// Part ${part}\n`);
  machine.git(cwd, "init", "-q");
  machine.git(cwd, "add", ".");
  machine.git(cwd, "commit", "-qm", "Add tests");
  run("init", "--json");
  run("start", "orders", "--plan", "Check orders", "--json");
  const { task, contract } = run("classify", "--level", "Q2", "--json");
  const blank = Deno.readTextFileSync(`${cwd}/${contract}`);
  write(contract, blank.replace("requirements: []", `requirements:${upTo(REQUIREMENTS).map(requirement).join("")}`));
  run("task-start", task, "--json");
  for (const index of upTo(PER_FILE)) write(`src/rule${index}.js`, `// Rule ${index}\n`);
  run("validate", "--why", "orders are checked", "--json", "--", "true");
  run("task-log", task, "--message", "Checked", "--json");

  const evidence = contract.replace(/[^/]+$/, "evidence.jsonl");
  const first = Deno.readTextFileSync(`${cwd}/${evidence}`);
  const model = JSON.parse(first);
  const copies = upTo(RUNS - 1).map((index) => {
    const part = index % FILES;
    const fingerprint = index >= RUNS - 1 - FILES ? model.after : String(index - part).padStart(64, "0");
    return `${
      JSON.stringify({
        ...model,
        id: String(index).padStart(10, "0"),
        at: new Date(Date.parse(model.at) - (RUNS - index) * 1000).toISOString(),
        key: `part${part}`,
        command: `node --test ${fileOf(part)}`,
        argv: ["node", "--test", fileOf(part)],
        before: fingerprint,
        after: fingerprint,
        tests: Object.fromEntries(upTo(PER_FILE).map((test) => [testOf(part * PER_FILE + test), "passed"])),
      })
    }\n`;
  });
  write(evidence, copies.join("") + first);
  machine.git(cwd, "commit", "-qm", "Add runs", evidence);
  return cwd;
}
