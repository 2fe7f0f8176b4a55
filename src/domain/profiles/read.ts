// The three kinds of TOML file that declare profiles. Each reader throws `Unreadable`.
import { baseName } from "../project/paths.ts";
import {
  isName,
  NAME_RULE,
  type Place,
  type Profile,
  type ProfileCheck,
  type ProfileReview,
  RUN_FROM,
  type Step,
} from "./profile.ts";
import { TomlTable } from "../toml_table.ts";

/** A value, and where it was written. */
export interface Mention extends Place {
  readonly value: string;
}

export interface Binding {
  readonly name: string;
  readonly path: Mention;
  readonly profile: Mention;
}

export interface UserConfig {
  readonly profiles: ReadonlyArray<Profile>;
  readonly defaultProfile: Mention | undefined;
  readonly folders: ReadonlyArray<Mention>;
  readonly bindings: ReadonlyArray<Binding>;
}

const STEP_KEYS = ["name", "purpose", "applies_when", "required_when"];

const mention = (table: TomlTable, key: string): Mention => ({ ...table.place(key), value: table.needed(key) });

function named(table: TomlTable, key: string, name: string): string {
  if (isName(name)) return name;
  throw table.error(key, `${JSON.stringify(name)} cannot be a name`, NAME_RULE);
}

/** Rules that could never match are refused, since they would look like a requirement and be none. */
function readRules(table: TomlTable, key: string): Array<string> {
  const rules = table.list(key);
  const dead = rules.find((rule) =>
    /^!?(\s|\/?$|#|~\/)|(^!?|\/)\.\.(\/|$)|^!?\.\/?$|\n|\{[^{,]*,[^{]*\}|\\\w/.test(rule)
  );
  const hint = 'Write one .gitignore pattern in each, such as "src/**" or "*.ts". "*" is every file.';
  if (dead !== undefined) throw table.error(key, `${JSON.stringify(dead)} in ${key} is not a path rule`, hint);
  if (rules.length > 0 && rules.every((rule) => rule.startsWith("!"))) {
    throw table.error(key, `${key} only excludes, so it matches nothing`, 'Put "*" before the first rule.');
  }
  return rules;
}

const readStep = (table: TomlTable): Step => ({
  name: named(table, "name", table.needed("name")),
  purpose: table.needed("purpose"),
  appliesWhen: readRules(table, "applies_when"),
  requiredWhen: readRules(table, "required_when"),
});

function readCheck(table: TomlTable): ProfileCheck {
  table.only([...STEP_KEYS, "command_template", "run_from", "required_inputs", "notes", "agent_should_run_directly"]);
  return {
    ...readStep(table),
    commandTemplate: table.needed("command_template"),
    runFrom: table.oneOf("run_from", RUN_FROM) ?? "target",
    requiredInputs: table.list("required_inputs"),
    notes: table.list("notes"),
    agentShouldRunDirectly: table.oneOf("agent_should_run_directly", [true, false]) ?? true,
  };
}

function readReview(table: TomlTable): ProfileReview {
  table.only([...STEP_KEYS, "backend", "dispatch_hint", "instructions"]);
  const given = table.table("instructions");
  const type = given?.oneOf("type", ["inline", "file"]) ?? (given?.has("path") ? "file" : "inline");
  given?.only(["type", type === "file" ? "path" : "text"]);
  return {
    ...readStep(table),
    backend: table.text("backend") ?? "",
    dispatchHint: table.text("dispatch_hint") ?? "",
    instructions: given && type === "inline" ? given.needed("text") : "",
    instructionsFile: given && type === "file" ? { ...given.place("path"), path: given.needed("path") } : undefined,
  };
}

function readSteps<A extends Step>(profile: TomlTable, key: string, read: (table: TomlTable) => A): Array<A> {
  const steps = new Map<string, A>();
  for (const table of profile.tables(key)) {
    const step = read(table);
    if (steps.has(step.name)) throw table.error("name", `Two ${key} are named ${step.name}`, "Rename one of them.");
    steps.set(step.name, step);
  }
  return [...steps.values()];
}

function readProfile(table: TomlTable, name: string, source: Profile["source"]): Profile {
  table.only(["name", "title", "summary", "target_hint", "instructions", "checks", "reviews"]);
  const checks = readSteps(table, "checks", readCheck);
  const reviews = readSteps(table, "reviews", readReview);
  if (checks.length + reviews.length === 0) {
    const hint = "Add a check. harness profile create NAME --dry-run shows how one is written.";
    throw table.error("checks", `The profile ${name} has no check and no review`, hint);
  }
  return {
    name,
    source,
    file: table.file,
    title: table.text("title") ?? name,
    summary: table.text("summary") ?? "",
    targetHint: table.text("target_hint") ?? "",
    instructions: table.text("instructions") ?? "",
    checks,
    reviews,
  };
}

function readInline(top: TomlTable, source: Profile["source"]): Array<Profile> {
  const all = top.table("profiles");
  return all?.keys.flatMap((name) => {
    const table = all.table(name);
    return table ? [readProfile(table, named(all, name, name), source)] : [];
  }) ?? [];
}

/** A file that is one profile, named by its `name` or else by the file. */
export function readProfileFile(file: string, text: string, source: Profile["source"]): Profile {
  const table = TomlTable.parse(file, text);
  return readProfile(table, named(table, "name", table.text("name") ?? baseName(file).replace(/\.toml$/i, "")), source);
}

/** The part of the project's settings that is about profiles. */
export function readProjectChoice(file: string, text: string) {
  const top = TomlTable.parse(file, text);
  return { profiles: readInline(top, "project"), chosen: top.has("profile") ? mention(top, "profile") : undefined };
}

export function readUserConfig(file: string, text: string): UserConfig {
  const top = TomlTable.parse(file, text)
    .only(["version", "default_profile", "profiles_dir", "profiles_dirs", "targets", "profiles"]);
  top.oneOf("version", [1]);
  return {
    profiles: readInline(top, "user"),
    defaultProfile: top.has("default_profile") ? mention(top, "default_profile") : undefined,
    folders: ["profiles_dir", "profiles_dirs"].flatMap((key) =>
      top.list(key).map((value) => ({ ...top.place(key), value }))
    ),
    bindings: top.tables("targets").map((table) => {
      const path = mention(table.only(["name", "path", "profile", "system_map"]), "path");
      return { name: table.text("name") ?? path.value, path, profile: mention(table, "profile") };
    }),
  };
}
