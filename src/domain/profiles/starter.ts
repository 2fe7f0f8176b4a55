import type { Profile } from "./profile.ts";

/** What is quoted here is a name or our own text, for which JSON's quoting is TOML's. */
const quoted = JSON.stringify;

/** The text of a new profile file, with a built-in profile's checks. It requires nothing until it is edited. */
export const starterProfile = (name: string, preset: Profile): string =>
  [
    `name = ${quoted(name)}`,
    `title = ${quoted(name)}`,
    `summary = ${quoted(preset.summary)}`,
    `instructions = ${quoted(preset.instructions)}`,
    "",
    "# Path rules are written as in a .gitignore. When a changed path matches one,",
    "# applies_when suggests the check or review, and required_when makes the gate demand it.",
    ...preset.checks.flatMap((check) => [
      "",
      "[[checks]]",
      `name = ${quoted(check.name)}`,
      `purpose = ${quoted(check.purpose)}`,
      `command_template = ${quoted(check.commandTemplate)}`,
      `run_from = ${quoted(check.runFrom)}`,
      '# required_when = ["src/**", "!*.md"]',
    ]),
    "",
    "# [[reviews]]",
    '# name = "security"',
    '# purpose = "A second reader has seen changes to sign-in"',
    '# dispatch_hint = "Give the prompt to a reviewer with a fresh context"',
    '# required_when = ["src/auth/**"]',
    '# instructions = { type = "inline", text = "Look for ways round the permission checks." }',
    "",
  ].join("\n");
