// What `--every-command` runs, in order: each line finds the project as the lines before it left it.
import { MODULE } from "./native.ts";

export interface Step {
  /** Words for harness. `#` stands for the round's number, `TODAY` or `DAY` for the date, `OUT` for a spare folder. */
  readonly line: string;
  /** It only sets the next one up, and is not timed. */
  readonly setUp?: true;
  /** Files to write first, by their paths. The same signs stand for the same here. */
  readonly files?: Readonly<Record<string, string>>;
  /** Lines for Git, to run first. */
  readonly git?: ReadonlyArray<string>;
  readonly input?: string;
  readonly atTerminal?: true;
  /** It cannot be done twice, so only the last round does it. */
  readonly once?: true;
}

const setUp = (line: string): Step => ({ line, setUp: true });
const once = (line: string): Step => ({ line, once: true });
const editing = (line: string): Step => ({ line, files: { [`src/${MODULE}/work.ts`]: `// ${line}\n` } });
const hook = (name: string): Step => ({ line: `hook ${name}`, input: '{"session_id":"round-#"}' });

const COMMIT = ["add --all", "commit --quiet --allow-empty --message Work"];

const TOURS: Readonly<Record<string, ReadonlyArray<string | Step>>> = {
  "Read the project": [
    ...["check", "status --json", "lesson list"].map(setUp), // Each fills a cache.
    ...["check", "check --no-cache", "check --since HEAD~5", "task-list", "task-list --json", "task-list --ready"],
    ...["status", "status --json", "task-index --json", "search stale worker", "lesson list", "brief", "next"],
    ...["checks --changed", "governance rebuild", "migrate-plan"],
  ],
  "Take a task to its close": [
    ...["start other# --plan Wait", "task-block --message Waiting", "new-task work# --plan Retry", "task-start work#"],
    ...["plan More", "context Found", "decide Once --no-spec-impact", "note --kind gap Untried"],
    ...["task-log --message Found", "task-phase work# EXEC-01 --state done --evidence present"],
    editing("capture -- true"),
    ...["validate --why works -- true", "evidence list"],
    { line: "artifact attach --path OUT/run.log --kind log", files: { "OUT/run.log": "Passed\n" } },
    ...["artifact list", "evidence run --again", "next work#", "brief --markdown", hook("session-start"), hook("stop")],
    ...["review prompt", "review add --backend subagent --reviewer fresh-context --summary Sound", "sync", "ready"],
    ...["summary", "handoff", "export --output OUT/handoff#", "export --check --output OUT/handoff#"],
    "lesson add Round --why Drift",
    "lesson decide LC-DAY-001 promote --scope task --boundary Sums --promote-to standards --conflicts none",
    ...["lesson-sediment work# LC-DAY-001", "lesson-promote work# LC-DAY-001 --apply"],
    ...["task-review --message Ready", "review request-changes --reason Again", setUp("task-review --message Ready")],
    { line: "review-confirm", input: "TODAY-work#\n", atTerminal: true },
    ...["task-complete", "task-reopen work# --reason Again"],
  ],
  "Prove a risky change": [
    setUp("start risky# --plan Fix"),
    ...["classify --level Q1", "contract init", "contract show", "contract check", "scope show"],
    ...["finding add Loops --severity P1", "finding list", "finding show FND-001"],
    ...["finding reject FND-001 --reason Meant", "gate"],
    { line: "authorize push", input: "y\n", atTerminal: true },
    "dangerously-skip validation --label slow --reason Slow --mitigation CI",
  ],
  "Work side by side": [
    ...[setUp("new-task later# --budget simple"), "task-depend later# --depends-on other#"],
    ...["task-start later#", "next --claim", "task-release", "module list", `module inspect ${MODULE}`, "module check"],
    "module register part# --title Part --prefix P# --scope src/new#",
    ...["module scaffold --all", "module-step part# MOD-01 --state done", "module unregister part#"],
    {
      line: `start part# --module ${MODULE} --budget standard --plan Bill`,
      git: [...COMMIT, "branch before#", "switch -qc part#"],
    },
    editing("task-log part# --message Found"),
    { ...setUp("validate --why works -- true"), git: COMMIT },
    "module handoff --message Ready --base before#",
  ],
  "Tidy up": [
    {
      line: "new-task-batch --task-list OUT/new.json --budget simple",
      files: { "OUT/new.json": '[{"id":"a#"},{"id":"b#"},{"id":"c#"},{"id":"d#"}]' },
    },
    ...["task-supersede a# --by b#", "task-delete b# --reason Dropped"],
    ...["task-start c#", "task-start d#"].map(setUp),
    ...["c#", "d#"].flatMap((task) => [`validate --task ${task} --why works -- true`, `task-complete ${task}`]).map(
      setUp,
    ),
    "task-archive c# --archived-by Bench",
    {
      line: "task-archive-batch --task-list OUT/done.json --archived-by Bench",
      files: { "OUT/done.json": '{"release":"1.#","taskIds":["d#"]}' },
    },
    ...["governance rebuild --apply", setUp("new-task mine# --local"), "promote mine#"],
  ],
  "Set up": [
    ...["init", once("add-capability long-running-task"), "templates audit", "templates refresh --apply"],
    ...["preset list", "preset inspect module", "preset check module", "preset audit --project"],
    ...["preset new kind# --project", "preset uninstall kind# --project", "preset seed --project --dry-run"],
    "new-task release# --preset release-closeout --budget complex --release 1.# --task-query state:done",
    once("preset run release-closeout plan --task release#"),
    ...["agent install claude", "agent doctor claude", "agent uninstall claude"],
    ...["profile list", "profile show node", "profile resolve", "profile create kind# --profiles-dir OUT/profiles"],
    ...[once("spec init --local"), "spec status", once("spec outline"), once("spec promote")],
  ],
  "Migrate": [
    ...["migrate-task other#", { line: "migrate-task-audit-index --apply", git: COMMIT }],
    ...["migrate-structure --apply", "task-log other# --message Migrated"].map(once),
  ],
};

export const STEPS: ReadonlyArray<Step> = Object.values(TOURS).flat()
  .map((step) => typeof step === "string" ? { line: step } : step);

const ANOTHER = "It takes the path of";

/** The commands that no step runs, and why. */
export const LEFT_OUT: Readonly<Record<string, string>> = {
  "dashboard": "It is a scenario of its own",
  "dev": "It stays, and is timed in a browser",
  "mcp": "It stays, and has a table of its own",
  "install-user": "It writes in the home folder, and reads no project",
  "doctor-user": "It reads no project",
  "preset install": "It copies one preset, and reads no task",
  "preset action": `No builtin preset has an action. ${ANOTHER} preset run`,
  "task-resolve": `It needs a task that a merge left in two states. ${ANOTHER} task-block`,
  "evidence show": `It needs a run's random id. ${ANOTHER} evidence list`,
  "evidence dismiss": `It needs a run's random id. ${ANOTHER} note`,
  "evidence attach": `It needs a CI result for the very commit. ${ANOTHER} review add`,
  "contract amend": `It needs a contract edited by hand. ${ANOTHER} classify`,
  "scope adopt": `${ANOTHER} review add`,
  "verify-existing": `${ANOTHER} review add`,
  "review diagnosability": `It needs a review of the very code. ${ANOTHER} review add`,
  "review complexity": `It needs a review of the very code. ${ANOTHER} review add`,
  "finding reproduce": `${ANOTHER} finding reject`,
  "finding fix": `${ANOTHER} finding reject`,
  "finding verify": `${ANOTHER} finding reject`,
  "finding resume-review": `${ANOTHER} finding reject`,
  "closed-earlier": `It needs a list of reviewers. ${ANOTHER} lesson list`,
  "migrate-run": "It is a migrate-plan, a check and a dashboard",
  "migrate-verify": "It needs a session of migrate-run, and is a check",
};
