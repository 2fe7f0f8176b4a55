import assert from "node:assert/strict";
import { selects } from "../../src/app/contracts/bind_tests.ts";

const COMMANDS: ReadonlyArray<readonly [line: string, names: boolean]> = [
  ["node test/sums.js", true],
  ["mocha test", true],
  ["node --test test/", true],
  ["npm test -- test", true],
  ["npm run -s test -- sums.js", true],
  ["deno test -A test", true],
  ["npm test", false],
  ["npm run -s test", false],
  ["sh -c CI=1 yarn test", false],
  ["./gradlew test", false],
  ["node other/x.js", false],
];

Deno.test("a command names a test by its file or its folder, and not by a script that is called alike", () => {
  for (const [line, names] of COMMANDS) assert.equal(selects(line.split(" "), "test/sums.js", "", "/r"), names, line);
});
