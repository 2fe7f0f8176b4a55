import assert from "node:assert/strict";

export interface Result {
  readonly code: number;
  readonly stdout: string;
  readonly stderr: string;
}

const linesOf = (text: string): Array<string> => text === "" ? [] : text.replace(/\n$/, "").split("\n");

const shownAs = ({ code, stdout, stderr }: Result): string =>
  [...linesOf(stdout), ...linesOf(stderr).map((line) => `! ${line}`), ...code === 0 ? [] : [`[exit ${code}]`]]
    .map((line) => `${line.trimEnd()}\n`).join("");

function patternOf(lines: ReadonlyArray<string>): RegExp {
  const parts = lines.map((line) =>
    line === "..." ? "(?:(?!\\[exit \\d).*\n)*" : `${line.split("[..]").map(RegExp.escape).join(".*")}\n`
  );
  return new RegExp(`^${parts.join("")}$`);
}

/** Runs each `$ ` line of `script`, and compares what it prints with the lines below it. */
export async function playTranscript(script: string, shell: (line: string) => Promise<Result>): Promise<void> {
  const indent = /^ *(?=\$ )/m.exec(script)?.[0].length ?? 0;
  const text = script.split("\n").map((line) => line.slice(indent).trimEnd()).join("\n");
  const steps = text.split(/^\$ /m).slice(1);
  assert(steps.length > 0, "A transcript needs a line that starts with `$ `");
  for (const step of steps) {
    const [command = "", ...expected] = step.trimEnd().split("\n");
    const actual = shownAs(await shell(command));
    if (patternOf(expected).test(actual)) continue;
    assert.equal(`$ ${command}\n${actual}`, `$ ${command}\n${expected.map((line) => `${line}\n`).join("")}`);
  }
}
