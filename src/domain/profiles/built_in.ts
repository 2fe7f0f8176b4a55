// Starting points. They have no path rules, so they never require anything.
import type { Profile } from "./profile.ts";

const builtIn = (
  name: string,
  title: string,
  summary: string,
  checks: ReadonlyArray<readonly [name: string, purpose: string, command: string]>,
): Profile => ({
  name,
  source: "built-in",
  file: undefined,
  title,
  summary,
  targetHint: "",
  instructions: "Where the repository's own documents name other commands, use those.",
  checks: checks.map(([name, purpose, commandTemplate]) => ({
    name,
    purpose,
    commandTemplate,
    runFrom: "target",
    requiredInputs: commandTemplate.match(/(?<=<)[\w-]+(?=>)/g) ?? [],
    notes: [],
    agentShouldRunDirectly: true,
    appliesWhen: [],
    requiredWhen: [],
  })),
  reviews: [],
});

export const GENERIC: Profile = builtIn("generic", "Any repository", "Assumes no language or tool.", [
  ["tests", "The tests for the changed code pass", "<test-command>"],
]);

export const BUILT_IN: ReadonlyArray<Profile> = [
  GENERIC,
  builtIn("node", "Node.js", "A package with npm scripts.", [
    ["tests", "The test script passes", "npm test"],
    ["lint", "The lint script finds nothing", "npm run lint"],
  ]),
  builtIn("python", "Python", "A project that uses pytest and Ruff.", [
    ["tests", "The tests pass", "python -m pytest"],
    ["lint", "Ruff finds nothing", "ruff check ."],
  ]),
  builtIn("go", "Go", "A Go module.", [
    ["tests", "Every package's tests pass", "go test ./..."],
    ["vet", "The vet tool finds nothing", "go vet ./..."],
  ]),
  builtIn("rust", "Rust", "A Cargo package or workspace.", [
    ["tests", "The tests pass", "cargo test"],
    ["lint", "Clippy has no warning", "cargo clippy -- -D warnings"],
    ["format", "The code is formatted", "cargo fmt --check"],
  ]),
];
