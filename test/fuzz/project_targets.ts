// The files of real projects, each read and then edited in the company of the others.
import { parse as fromYaml, stringify as toYaml } from "yaml";
import { Draft } from "../../src/domain/changes/draft.ts";
import { checkGovernanceTables } from "../../src/domain/checks/governance_tables.ts";
import { checkTask } from "../../src/domain/checks/tasks.ts";
import { readDocument } from "../../src/domain/contracts/document.ts";
import { Contract } from "../../src/domain/contracts/schema.ts";
import { faultsIn } from "../../src/domain/contracts/soundness.ts";
import { logEntries } from "../../src/domain/dashboard/log.ts";
import { gateOf } from "../../src/domain/dashboard/task_view.ts";
import { handoffOf } from "../../src/domain/handoff/handoff.ts";
import { handoffPage } from "../../src/domain/handoff/markdown.ts";
import { planComplete } from "../../src/domain/lifecycle/complete.ts";
import { deskFor } from "../../src/domain/lifecycle/edit.ts";
import { planSubmit } from "../../src/domain/lifecycle/submit.ts";
import { writeLedgerRows } from "../../src/domain/lifecycle/tables.ts";
import { planStart } from "../../src/domain/lifecycle/work.ts";
import { tidyTables } from "../../src/domain/merging/tables.ts";
import { tidyTask } from "../../src/domain/merging/task_files.ts";
import { layoutV1 } from "../../src/domain/project/layout.ts";
import { undeclared } from "../../src/domain/project/manifest.ts";
import { baseName } from "../../src/domain/project/paths.ts";
import { DEFAULT_SETTINGS, type Project } from "../../src/domain/project/project.ts";
import { siteAt } from "../../src/domain/project/site.ts";
import type { Proof } from "../../src/domain/proof/proof.ts";
import { taskRecord } from "../../src/domain/reports/task_record.ts";
import { locate } from "../../src/domain/tasks/location.ts";
import { rereadTask } from "../../src/domain/tasks/read_task.ts";
import { orderedOf } from "../../src/domain/teams/ordered.ts";
import { checkDependencies } from "../../src/domain/teams/waiting.ts";
import { contractedShop, PROVE, REVIEW } from "../contracts/support.ts";
import { type Files, folderOf, handTask, lessonRow, lessonsFile, OPEN_FINDING } from "../support/fixtures.ts";
import { memoryReader } from "../support/memory_reader.ts";
import { confirmedWork } from "../support/proof.ts";
import { filesOf } from "../support/steps.ts";
import type { Target } from "./fuzz.ts";
import { jsonLines, markdown, values } from "./generate.ts";

const PROJECT: Project = {
  ...undeclared,
  ...siteAt("/project"),
  layout: layoutV1,
  prefix: "",
  name: "project",
  workingFolder: "",
  adopting: false,
  settings: DEFAULT_SETTINGS,
};
const SNAPSHOT = { fingerprint: "f", hashOf: () => "h", dirty: [], untracked: [], head: null, branch: null };
const PROOF: Proof = {
  survey: { snapshot: SNAPSHOT, paths: ["src/a.js"], changed: { "src/a.js": "h" } },
  code: ["src/a.js"],
  moved: new Map(),
  required: [],
  documents: {},
  lostMark: undefined,
  boundary: undefined,
  authorizations: [],
  risk: undefined,
};
const ORIGIN = { base: null, branch: null, inRepository: true, committedIn: null };
const MACHINE = { root: "/project", cwd: ".", exists: () => false };

async function riskIn(text: string | undefined): Promise<Proof["risk"]> {
  if (text === undefined) return undefined;
  const read = await readDocument(text, Contract, "contract-invalid");
  const contract = read._tag === "Success" ? read.success : undefined;
  if (contract !== undefined) faultsIn(contract, "Q3");
  return { contract, faults: [], unwritten: [], policy: DEFAULT_SETTINGS.risk };
}

/** What the commands that show a task do with it, and then those that change it. */
function workOn(files: Files, folder: string, proof: Proof): void {
  const reader = memoryReader(files);
  const draft = new Draft(reader);
  const location = locate(layoutV1, { folder: layoutV1.tasksRoot, prefix: "TASKS" }, baseName(folder));
  const task = rereadTask(layoutV1, draft, { ...location, survey: proof.survey });
  checkTask(task);
  checkDependencies([orderedOf(task)]);
  checkGovernanceTables(layoutV1, reader, true);
  taskRecord(task);
  gateOf(task, proof);
  logEntries(files[`${folder}/progress.md`] ?? "");
  handoffPage(handoffOf(task, proof, files[`${folder}/task_plan.md`]!, MACHINE));

  const desk = deskFor({ project: PROJECT, draft, now: new Date(0), random: (digits) => "a".repeat(digits) }, task);
  tidyTask(draft, task);
  tidyTables(desk, []);
  planStart(desk, ORIGIN, {});
  planSubmit(desk, proof, { message: "Done" });
  planComplete(desk, proof, {});
  writeLedgerRows(desk, [{ task: rereadTask(layoutV1, draft, task), formerly: folder }]);
}

async function targetsIn(kind: string, folder: string, all: Files): Promise<Array<Target>> {
  const isRead = (path: string) => path.startsWith(folder) || [layoutV1.ledger, layoutV1.closeoutTable].includes(path);
  const files = Object.fromEntries(Object.entries(all).filter(([path]) => isRead(path)));
  const risk = await riskIn(files[`${folder}/contract.yaml`]);
  return Object.entries(files).sort().map(([path, sample]) => ({
    name: `${baseName(path)} of ${kind}`,
    samples: [sample],
    generate: path.endsWith(".md") ? markdown : path.endsWith(".jsonl") ? jsonLines : values(fromYaml, toYaml),
    read: async (text) =>
      workOn({ ...files, [path]: text }, folder, {
        ...PROOF,
        risk: path.endsWith(".yaml") ? await riskIn(text) : risk,
      }),
  }));
}

/** The real executable writes the samples, so they keep up with it. */
export async function projectTargets(): Promise<Array<Target>> {
  await using shop = await contractedShop("Q3");
  const more = [["decide", "Round last", "--no-spec-impact"], ["finding", "add", "It rounds twice"], ["sync"]];
  for (const command of [PROVE, REVIEW, ...more]) await shop.repo.ok(...command);
  await using work = await confirmedWork();
  await work.repo.ok("task-complete");
  const byHand = {
    ...handTask("sums", { state: "review", findings: [OPEN_FINDING], plan: "Depends On: tax, `TASKS/fees`, sums" }),
    [`${folderOf("sums")}/lesson_candidates.md`]: lessonsFile(
      "needs-promotion",
      lessonRow("LC-001", "needs-promotion"),
    ),
  };
  return [
    ...await targetsIn("a task with a contract", shop.folder, filesOf(shop.repo)),
    ...await targetsIn("a closed task", work.folder, filesOf(work.repo)),
    ...await targetsIn("a task written by hand", folderOf("sums"), byHand),
  ];
}
