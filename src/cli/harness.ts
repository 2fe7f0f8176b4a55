// Every command, in the order that help lists them. A command's code is loaded only when the command line needs it.
import * as Command from "effect/cli/Command";
import type { Failure } from "../domain/errors.ts";
import { describe } from "./describe.ts";

/** A command of any name that needs no service, and fails only in ways that can be reported. */
type Subcommand =
  & Omit<Command.Command.Any, "~effect/cli/Command">
  & Pick<Command.Command<string, never, unknown, Failure, never>, "~effect/cli/Command">;

/** Group, then name, then how to load the command of that name. */
const COMMANDS: Readonly<Record<string, Readonly<Record<string, () => Promise<Subcommand>>>>> = {
  "Every day": {
    "start": async () => (await import("./commands/start.ts")).start,
    "validate": async () => (await import("./commands/validate.ts")).validate,
    "next": async () => (await import("./commands/gate_views.ts")).next,
    "task-complete": async () => (await import("./commands/task_steps.ts")).taskComplete,
  },
  "Set up": {
    "init": async () => (await import("./commands/init.ts")).init,
    "add-capability": async () => (await import("./commands/add_capability.ts")).addCapability,
    "preset": async () => (await import("./commands/preset.ts")).preset,
    "templates": async () => (await import("./commands/templates.ts")).templates,
    "agent": async () => (await import("./commands/agent.ts")).agent,
    "hook": async () => (await import("./commands/hook.ts")).hook,
    "install-user": async () => (await import("./commands/user_skill.ts")).installUser,
    "doctor-user": async () => (await import("./commands/user_skill.ts")).doctorUser,
    "mcp": async () => (await import("./commands/mcp.ts")).mcp,
    "profile": async () => (await import("./commands/profile.ts")).profile,
    "spec": async () => (await import("./commands/spec.ts")).spec,
  },
  "Work on a task": {
    "new-task": async () => (await import("./commands/new_task.ts")).newTask,
    "new-task-batch": async () => (await import("./commands/new_task_batch.ts")).newTaskBatch,
    "task-start": async () => (await import("./commands/task_steps.ts")).taskStart,
    "task-log": async () => (await import("./commands/task_steps.ts")).taskLog,
    "task-phase": async () => (await import("./commands/task_phase.ts")).taskPhase,
    "task-block": async () => (await import("./commands/task_steps.ts")).taskBlock,
    "task-resolve": async () => (await import("./commands/task_resolve.ts")).taskResolve,
    "promote": async () => (await import("./commands/promote.ts")).promote,
  },
  "Keep the record": {
    "plan": async () => (await import("./commands/notes.ts")).plan,
    "context": async () => (await import("./commands/notes.ts")).context,
    "decide": async () => (await import("./commands/notes.ts")).decide,
    "note": async () => (await import("./commands/notes.ts")).note,
    "capture": async () => (await import("./commands/validate.ts")).capture,
    "evidence": async () => (await import("./commands/evidence.ts")).evidence,
    "artifact": async () => (await import("./commands/artifact.ts")).artifact,
    "sync": async () => (await import("./commands/sync.ts")).sync,
    "dangerously-skip": async () => (await import("./commands/sync.ts")).dangerouslySkip,
  },
  "Prove a risky change": {
    "classify": async () => (await import("./commands/classify.ts")).classify,
    "contract": async () => (await import("./commands/contract.ts")).contract,
    "scope": async () => (await import("./commands/contract.ts")).scope,
    "finding": async () => (await import("./commands/finding.ts")).finding,
    "verify-existing": async () => (await import("./commands/classify.ts")).verifyExistingCommand,
    "gate": async () => (await import("./commands/gate.ts")).gate,
    "authorize": async () => (await import("./commands/gate.ts")).authorizeCommand,
  },
  "Finish it": {
    "review": async () => (await import("./commands/review.ts")).review,
    "ready": async () => (await import("./commands/gate_views.ts")).ready,
    "task-review": async () => (await import("./commands/task_steps.ts")).taskReview,
    "review-confirm": async () => (await import("./commands/review_confirm.ts")).reviewConfirm,
    "closed-earlier": async () => (await import("./commands/closed_earlier.ts")).closedEarlierCommand,
    "task-reopen": async () => (await import("./commands/task_steps.ts")).taskReopen,
  },
  "Hand it off": {
    "summary": async () => (await import("./commands/handoff.ts")).summary,
    "handoff": async () => (await import("./commands/handoff.ts")).handoff,
    "export": async () => (await import("./commands/export.ts")).exportCommand,
  },
  "Tidy up": {
    "task-supersede": async () => (await import("./commands/tombstones.ts")).taskSupersede,
    "task-delete": async () => (await import("./commands/tombstones.ts")).taskDelete,
    "task-archive": async () => (await import("./commands/tombstones.ts")).taskArchive,
    "task-archive-batch": async () => (await import("./commands/tombstones.ts")).taskArchiveBatch,
    "lesson": async () => (await import("./commands/lessons.ts")).lesson,
    "lesson-promote": async () => (await import("./commands/lessons.ts")).lessonPromote,
    "lesson-sediment": async () => (await import("./commands/lesson_sediment.ts")).lessonSediment,
    "governance": async () => (await import("./commands/governance.ts")).governance,
  },
  "Work side by side": {
    "task-depend": async () => (await import("./commands/teams.ts")).taskDepend,
    "task-release": async () => (await import("./commands/teams.ts")).taskRelease,
    "module": async () => (await import("./commands/module.ts")).module,
    "module-step": async () => (await import("./commands/module.ts")).moduleStep,
  },
  "Read": {
    "brief": async () => (await import("./commands/brief.ts")).brief,
    "status": async () => (await import("./commands/status.ts")).status,
    "check": async () => (await import("./commands/check.ts")).check,
    "checks": async () => (await import("./commands/checks.ts")).checks,
    "dev": async () => (await import("./commands/dashboard.ts")).dev,
    "dashboard": async () => (await import("./commands/dashboard.ts")).dashboard,
    "task-list": async () => (await import("./commands/task_list.ts")).taskList,
    "search": async () => (await import("./commands/search.ts")).search,
    "task-index": async () => (await import("./commands/task_index.ts")).taskIndex,
  },
  "Migrate": {
    "migrate-plan": async () => (await import("./commands/migrate.ts")).migratePlan,
    "migrate-run": async () => (await import("./commands/migrate.ts")).migrateRun,
    "migrate-verify": async () => (await import("./commands/migrate.ts")).migrateVerify,
    "migrate-task": async () => (await import("./commands/migrate_files.ts")).migrateTask,
    "migrate-structure": async () => (await import("./commands/migrate_files.ts")).migrateStructure,
    "migrate-task-audit-index": async () => (await import("./commands/migrate_files.ts")).migrateTaskAuditIndex,
  },
};

const ALL = Object.entries(COMMANDS).flatMap(([group, loaders]) =>
  Object.entries(loaders).map(([name, load]) => ({ group, name, load }))
);

/** What other tools call a command. */
const SYNONYMS: Readonly<Record<string, string>> = {
  add: "new-task",
  create: "new-task",
  done: "task-complete",
  close: "task-complete",
  finish: "task-complete",
  show: "summary",
  view: "summary",
  ls: "task-list",
  tasks: "task-list",
  test: "validate",
  submit: "task-review",
  approve: "review-confirm",
  reject: "review request-changes",
  claim: "next --claim",
};

/** The commands that an unknown one stands for, as `list` does for `task-list`. Spelling is the parser's to judge. */
export function commandsMeantBy(typed: string): Array<string> {
  const word = typed.replace(/^task-/, "");
  if (Object.hasOwn(SYNONYMS, word)) return [SYNONYMS[word] ?? ""];
  return ALL.map(({ name }) => name).filter((name) => name === word || name.split("-").includes(word)).slice(0, 3);
}

/** The `harness` command with the one command that is named, or with all of them if there is none of that name. */
export async function loadHarness(typed: string | undefined) {
  const named = ALL.filter(({ name }) => name === typed);
  const groups = await Promise.all(
    [...Map.groupBy(named.length > 0 ? named : ALL, ({ group }) => group)].map(async ([group, entries]) => ({
      group,
      commands: await Promise.all(entries.map(({ load }) => load())),
    })),
  );
  return Command.make("harness").pipe(
    Command.withSubcommands(groups),
    describe(
      'Makes a coding agent\'s "done" provable.',
      'harness start fix-login --plan "Retry once on a timeout"',
      'harness validate --why "login retries" -- npm test',
      "harness task-complete",
      "harness validate --help",
    ),
  );
}
