// What stands between a project's tasks and the present format. All of it comes from their files.
import { targetPath } from "../project/paths.ts";
import { mapStandingOf, migrationClassOf, needsMap } from "../tasks/classification.ts";
import { FILE } from "../tasks/files.ts";
import { commandFor } from "../tasks/location.ts";
import { pathIn, type Task } from "../tasks/task.ts";
import { filesToAdd } from "./task_files.ts";

export const isLive = (task: Task): boolean => migrationClassOf(task) === "active";
const lacksStrategy = (task: Task): boolean => task.budget !== "simple" && !task.facts.files.includes(FILE.strategy);
const lacksMap = (task: Task): boolean => mapStandingOf(task).source !== "canonical";
const hasWeakBrief = (task: Task): boolean => task.facts.brief.issues.length > 0;

const filesDue = (task: Task): Array<string> => [
  ...isLive(task) && lacksStrategy(task) ? [FILE.strategy] : [],
  ...needsMap(task) && lacksMap(task) ? [FILE.map] : [],
  ...hasWeakBrief(task) ? [FILE.brief] : [],
];

const filesLeft = (task: Task): Array<string> =>
  isLive(task) ? [] : [
    ...lacksStrategy(task) ? [FILE.strategy] : [],
    ...!needsMap(task) && mapStandingOf(task).status === "missing" ? [FILE.map] : [],
  ];

const missingSections = ({ archived, facts }: Task): ReadonlyArray<string> =>
  !archived && facts.files.includes(FILE.review) ? facts.review.missingSections : [];

const commandsFor = (task: Task): Array<string> =>
  task.facts.plan.tombstone === null && filesToAdd(task).length > 0
    ? [commandFor({ id: task.id }, "migrate-task")]
    : [];

/** All that one task lacks. */
export const migrationOf = (task: Task) => ({
  classification: migrationClassOf(task),
  gaps: [
    ...task.state === "unknown" ? [`a state in ${FILE.progress}`] : [],
    ...filesDue(task),
    ...filesLeft(task),
    ...missingSections(task).map((section) => `${section} in ${FILE.review}`),
  ],
  commands: commandsFor(task),
});

const about = (task: Task) => ({ taskId: task.shortId, path: targetPath(task.folder) });

function taskAction(task: Task) {
  const files = filesDue(task);
  return {
    ...about(task),
    files,
    action: `Write ${files.join(", ")} from what the task's own files and commits show.`,
    commands: commandsFor(task),
  };
}

export function gapsOf(tasks: ReadonlyArray<Task>, missingDocuments: ReadonlyArray<string>) {
  const taskActions = tasks.filter((task) => filesDue(task).length > 0).map(taskAction);
  return {
    taskActions,
    visualMapActions: taskActions.filter(({ files }) => files.includes(FILE.map)),
    reviewActions: tasks.filter((task) => missingSections(task).length > 0).map((task) => ({
      path: targetPath(pathIn(task, FILE.review)),
      missing: missingSections(task),
      action: "Add these sections, with only what the reviewer really checked.",
    })),
    legacyActions: missingDocuments.map((path) => ({
      type: "missing-reference",
      path: targetPath(path),
      action: "harness migrate-run creates it.",
    })),
    legacyResiduals: tasks.flatMap((task) =>
      filesLeft(task).map((missing) => ({
        type: "legacy-task-contract-gap",
        ...about(task),
        missing,
        reason: "The task is not under way, so it is left as it is.",
      }))
    ),
    legacyVisualOnlyTasks: tasks.filter((task) => mapStandingOf(task).status === "legacy-only").map((task) => ({
      ...about(task),
      classification: migrationClassOf(task),
      action: `Carry the phases from ${task.facts.map.file} to ${FILE.map}.`,
    })),
    weakBriefTasks: tasks.filter(hasWeakBrief).map((task) => ({
      ...about(task),
      issues: task.facts.brief.issues,
      action: "Say in the brief what the task is for, under a heading of its own.",
    })),
    unknownClassificationTasks: tasks.filter(({ state }) => state === "unknown").map((task) => ({
      ...about(task),
      state: task.state,
      action: `Ask its owner whether it is finished, and write its state in ${FILE.progress}.`,
    })),
  };
}

export function countGaps(tasks: ReadonlyArray<Task>, gaps: ReturnType<typeof gapsOf>) {
  const missingVisualMap = tasks.filter(lacksMap).length;
  return {
    taskActions: gaps.taskActions.length,
    visualMapActions: gaps.visualMapActions.length,
    reviewSchemaGaps: gaps.reviewActions.length,
    legacyReferenceGaps: gaps.legacyActions.length,
    legacyResiduals: gaps.legacyResiduals.length,
    legacyVisualOnly: gaps.legacyVisualOnlyTasks.length,
    weakBrief: gaps.weakBriefTasks.length,
    unknownClassification: gaps.unknownClassificationTasks.length,
    missingExecutionStrategy: tasks.filter(lacksStrategy).length,
    missingVisualMap,
    missingVisualRoadmap: missingVisualMap,
    missingCanonicalVisualMap: gaps.visualMapActions.length,
  };
}

/** The counts that must all be zero for a full cutover. */
export const CUTOVER_COUNTERS = [
  "warnings",
  "taskActions",
  "visualMapActions",
  "reviewSchemaGaps",
  "legacyReferenceGaps",
  "legacyResiduals",
  "legacyVisualOnly",
  "weakBrief",
  "unknownClassification",
  "missingCanonicalVisualMap",
] as const;
