import assert from "node:assert/strict";
import { withoutLocalPaths } from "../../src/domain/presets/inputs.ts";
import { readManifest } from "../../src/domain/presets/manifest.ts";
import { areasFor, reachOf, scopeOf } from "../../src/domain/presets/reach.ts";
import { computedFrom, fill } from "../../src/domain/presets/values.ts";
import { layoutV1, layoutV2 } from "../../src/domain/project/layout.ts";
import { manifest, TASK } from "./support.ts";

const { preset } = readManifest(manifest(), "demo");
assert(preset);

Deno.test("a placeholder is filled once, and an unknown one gives nothing", () => {
  const values = { a: { b: "{{c}}" }, c: 0, list: ["x", "y"] };
  assert.equal(fill("{{ a.b }}|{{c}}|{{list}}|{{gone}}|{{a.constructor}}", values), "{{c}}|0|x, y||");
});

Deno.test("a migration's session gives the level that it reached", () => {
  const level = (session: object) =>
    computedFrom(preset, { s: { operation: "migrate-run", ...session } }).migrationAchievedLevel;
  const clean = { checks: { strict: { status: "pass" } }, plan: { summary: { fullCutoverEligible: true } } };
  assert.equal(level({ result: "complete", ...clean }), "migration-full-cutover");
  assert.equal(level({ result: "complete" }), "migration-baseline");
  assert.equal(level({ result: "complete", strictDeferred: {} }), "migration-deferred");
  assert.equal(level({}), "migration-baseline");
  assert.equal(level({ operation: "other" }), undefined);
});

Deno.test("scopes follow the project's layout, and an unknown token covers nothing", () => {
  const scopes = [
    "docs/09-PLANNING/TASKS/**",
    "{{paths.governanceRoot}}/x",
    "{{task.paths.artifacts}}/**",
    "x/{{nope}}/**",
  ];
  assert.deepEqual(areasFor(scopes, layoutV2({ harnessRoot: "h" }), "t").map(scopeOf), [
    "h/planning/tasks/**",
    "h/governance/x",
    "t/artifacts/**",
  ]);
});

Deno.test("a script writes where both lists agree, and sees other tasks only if it asks", () => {
  const script = { command: "", audit: false, reads: ["README.md"], writes: ["docs/**", "out/one", "src/**"] };
  const { reads, writes } = reachOf(preset, script, layoutV1, TASK);
  assert.deepEqual(writes.map(scopeOf), ["docs/09-PLANNING/TASKS/**", "out/one"]);
  assert.deepEqual(reads.map(scopeOf), ["README.md", `${TASK}/**`, "out/one"]);
});

Deno.test("what is recorded of an input holds no path of this machine", () => {
  const cases = [
    ["/srv/app", "."],
    ["see /srv/app/docs/a.md", "see docs/a.md"],
    ["/home/ann/x and C:\\Users\\ann", "LOCAL_PATH_REDACTED and LOCAL_PATH_REDACTED"],
    ["/api/users, src/home/x, https://example.com/home/x", "/api/users, src/home/x, https://example.com/home/x"],
  ];
  for (const [typed, kept] of cases) assert.deepEqual(withoutLocalPaths({ a: [typed] }, "/srv/app"), { a: [kept] });
});
