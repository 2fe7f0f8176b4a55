import { isWithin, joinPath } from "./paths.ts";

/** A folder that holds tasks, and what their ids start with. */
export interface TaskRoot {
  readonly folder: string;
  /** Empty for an archive, whose subfolders spell out whole ids. */
  readonly prefix: string;
}

/** Every path of a project, relative to its root. */
export interface Layout {
  readonly name: "v1" | "v2";
  /** The file that declares locale and capabilities. */
  readonly manifest: string;
  readonly harnessRoot: string;
  readonly planningRoot: string;
  readonly tasksRoot: string;
  readonly modulesRoot: string;
  readonly externalRoot: string;
  readonly governanceRoot: string;
  readonly generatedRoot: string;
  readonly regressionRoot: string;
  readonly standardsRoot: string;
  /** The folder between a module's own and its tasks', if there is one. It is no part of an id. */
  readonly moduleTasksFolder: string;
  /** The folder whose subfolders are releases, each with its own archive of tasks. */
  readonly releaseArchives: string | undefined;
  /** Where a task's folder goes when its tombstone has this state. With none named, it stays. */
  readonly archives: Readonly<Partial<Record<string, string>>>;
  /** The folder of the task index. */
  readonly indexRoot: string;
  /** Where copies of the generated tables are kept. */
  readonly tableArchive: string;
  /** The tables that the ledger replaced. */
  readonly featureTables: ReadonlyArray<string>;
  readonly taskRoots: ReadonlyArray<TaskRoot>;
  readonly ledger: string;
  /** The table that says which tasks are closed, where that is not left to each task's walkthrough. */
  readonly closeoutTable: string | undefined;
  readonly moduleRegistry: string;
  /** Which file declares the modules. Where the manifest does, the registry is a view of it. */
  readonly modulesIn: "moduleRegistry" | "manifest";
  /** Where a project keeps its own blank long-running contract, if it does. */
  readonly longRunningTemplate: string | undefined;
  readonly context: { readonly architecture: string; readonly development: string; readonly integrations: string };
}

export const V1_MANIFEST = ".harness-capabilities.json";
export const V2_MANIFEST = "harness.yaml";
export const V2_DEFAULT_ROOT = "coding-agent-harness";
export const ATTRIBUTES_FILE = ".gitattributes";
export const SETTINGS_FILE = ".harness/harness.toml";
export const REVIEWERS_FILE = ".harness/reviewers";
/** Each work tree's lock, journal, cache and unpublished records. It ignores itself, and Git must never track it. */
export const LOCAL_FOLDER = ".harness-local";

/** The local store: tasks that are never committed. */
export const LOCAL_TASKS: TaskRoot = { folder: `${LOCAL_FOLDER}/tasks`, prefix: "TASKS" };

export const isLocal = (path: string): boolean => isWithin(path, LOCAL_FOLDER);

const TABLE_ARCHIVE = "archive/generated-governance-tables";
const featureTablesIn = (folder: string): Array<string> =>
  ["Feature-SSoT.md", "Private-Feature-SSoT.md"].map((name) => joinPath(folder, name));

export const projectionsFile = ({ generatedRoot }: Layout): string => `${generatedRoot}/Template-Projections.json`;

export const layoutV1: Layout = {
  name: "v1",
  manifest: V1_MANIFEST,
  harnessRoot: "docs",
  planningRoot: "docs/09-PLANNING",
  tasksRoot: "docs/09-PLANNING/TASKS",
  modulesRoot: "docs/09-PLANNING/MODULES",
  externalRoot: "docs/09-PLANNING/EXTERNAL",
  governanceRoot: "docs/01-GOVERNANCE",
  generatedRoot: "docs/09-PLANNING/generated",
  regressionRoot: "docs/05-TEST-QA",
  standardsRoot: "docs/11-REFERENCE",
  moduleTasksFolder: "",
  releaseArchives: undefined,
  archives: {},
  indexRoot: "docs/09-PLANNING/generated",
  tableArchive: `docs/01-GOVERNANCE/${TABLE_ARCHIVE}`,
  featureTables: featureTablesIn("docs/09-PLANNING"),
  taskRoots: [
    { folder: "docs/09-PLANNING/TASKS", prefix: "TASKS" },
    { folder: "docs/09-PLANNING/MODULES", prefix: "MODULES" },
  ],
  ledger: "docs/Harness-Ledger.md",
  closeoutTable: "docs/10-WALKTHROUGH/Closeout-SSoT.md",
  moduleRegistry: "docs/09-PLANNING/Module-Registry.md",
  modulesIn: "moduleRegistry",
  longRunningTemplate: "docs/09-PLANNING/TASKS/_task-template/long-running-task-contract.md",
  context: {
    architecture: "docs/03-ARCHITECTURE",
    development: "docs/04-DEVELOPMENT",
    integrations: "docs/06-INTEGRATIONS",
  },
};

export const STRUCTURE_KEYS = [
  "harnessRoot",
  "planningRoot",
  "tasksRoot",
  "modulesRoot",
  "externalRoot",
  "governanceRoot",
  "generatedRoot",
  "regressionRoot",
] as const;

export type Structure = Partial<Record<typeof STRUCTURE_KEYS[number], string>>;

export function layoutV2(structure: Structure = {}): Layout {
  const {
    harnessRoot = V2_DEFAULT_ROOT,
    planningRoot = joinPath(harnessRoot, "planning"),
    tasksRoot = joinPath(planningRoot, "tasks"),
    modulesRoot = joinPath(planningRoot, "modules"),
    externalRoot = joinPath(planningRoot, "external"),
    governanceRoot = joinPath(harnessRoot, "governance"),
    generatedRoot = joinPath(governanceRoot, "generated"),
    regressionRoot = joinPath(governanceRoot, "regression"),
  } = structure;
  const archives = {
    "archived": joinPath(governanceRoot, "archive/tasks"),
    "soft-deleted": joinPath(governanceRoot, "archive/soft-deleted/tasks"),
  };
  return {
    name: "v2",
    manifest: joinPath(harnessRoot, V2_MANIFEST),
    harnessRoot,
    planningRoot,
    tasksRoot,
    modulesRoot,
    externalRoot,
    governanceRoot,
    generatedRoot,
    regressionRoot,
    standardsRoot: joinPath(governanceRoot, "standards"),
    moduleTasksFolder: "tasks",
    releaseArchives: joinPath(governanceRoot, "archive/releases"),
    archives,
    indexRoot: joinPath(planningRoot, "generated"),
    tableArchive: joinPath(governanceRoot, TABLE_ARCHIVE),
    featureTables: featureTablesIn(planningRoot),
    taskRoots: [
      { folder: tasksRoot, prefix: "TASKS" },
      { folder: modulesRoot, prefix: "MODULES" },
      { folder: externalRoot, prefix: "EXTERNAL" },
      ...Object.values(archives).map((folder) => ({ folder, prefix: "" })),
    ],
    ledger: joinPath(generatedRoot, "Harness-Ledger.md"),
    closeoutTable: undefined,
    moduleRegistry: joinPath(modulesRoot, "Module-Registry.md"),
    modulesIn: "manifest",
    longRunningTemplate: undefined,
    context: {
      architecture: joinPath(harnessRoot, "context/architecture"),
      development: joinPath(harnessRoot, "context/development"),
      integrations: joinPath(harnessRoot, "context/integrations"),
    },
  };
}

/** Where retired tables and documents are kept. */
export const archiveOf = ({ governanceRoot }: Layout): string => `${governanceRoot}/archive`;

/** The generated list of closed tasks, for a layout that has no `closeoutTable`. */
export const closeoutIndexOf = ({ generatedRoot }: Layout): string => `${generatedRoot}/Closeout-Index.md`;

/** The file that declares the modules. */
export const modulesFileOf = (layout: Layout): string => layout[layout.modulesIn];

export const lessonsFolder = (layout: Layout, local = false): string =>
  joinPath(local ? LOCAL_FOLDER : layout.governanceRoot, "lessons");

/** The shared tables whose names are the same in every layout. */
export const tablesOf = ({ indexRoot, governanceRoot, regressionRoot }: Layout) => ({
  taskIndex: joinPath(indexRoot, "task-index.md"),
  moduleIndex: joinPath(indexRoot, "module-index.md"),
  lessons: joinPath(governanceRoot, "Lessons-SSoT.md"),
  regression: joinPath(regressionRoot, "Regression-SSoT.md"),
  cadence: joinPath(regressionRoot, "Cadence-Ledger.md"),
});
