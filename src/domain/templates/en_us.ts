import agents from "../../../templates/en-US/project/AGENTS.md" with { type: "text" };
import claude from "../../../templates/en-US/project/CLAUDE.md" with { type: "text" };
import closeout from "../../../templates/en-US/project/closeout.md" with { type: "text" };
import lesson from "../../../templates/en-US/project/lesson.md" with { type: "text" };
import ledger from "../../../templates/en-US/project/ledger.md" with { type: "text" };
import moduleRegistry from "../../../templates/en-US/project/module_registry.md" with { type: "text" };
import moduleView from "../../../templates/en-US/project/module_view.md" with { type: "text" };
import moduleBrief from "../../../templates/en-US/module/brief.md" with { type: "text" };
import modulePlan from "../../../templates/en-US/module/module_plan.md" with { type: "text" };
import standards from "../../../templates/en-US/project/standards.md" with { type: "text" };
import spec from "../../../templates/en-US/project/SPEC.md" with { type: "text" };
import index from "../../../templates/en-US/task/INDEX.md" with { type: "text" };
import artifacts from "../../../templates/en-US/task/artifacts.md" with { type: "text" };
import brief from "../../../templates/en-US/task/brief.md" with { type: "text" };
import executionStrategy from "../../../templates/en-US/task/execution_strategy.md" with { type: "text" };
import findings from "../../../templates/en-US/task/findings.md" with { type: "text" };
import gatesReviewed from "../../../templates/en-US/task/gates_reviewed.md" with { type: "text" };
import gatesSimple from "../../../templates/en-US/task/gates_simple.md" with { type: "text" };
import lessonCandidates from "../../../templates/en-US/task/lesson_candidates.md" with { type: "text" };
import longRunningTaskContract from "../../../templates/en-US/task/long-running-task-contract.md" with { type: "text" };
import noLesson from "../../../templates/en-US/task/no_lesson.md" with { type: "text" };
import progress from "../../../templates/en-US/task/progress.md" with { type: "text" };
import references from "../../../templates/en-US/task/references.md" with { type: "text" };
import review from "../../../templates/en-US/task/review.md" with { type: "text" };
import taskPlan from "../../../templates/en-US/task/task_plan.md" with { type: "text" };
import visualMap from "../../../templates/en-US/task/visual_map.md" with { type: "text" };
import walkthrough from "../../../templates/en-US/task/walkthrough.md" with { type: "text" };
import observability from "../../../templates/en-US/task/observability.yaml" with { type: "text" };
import requirements from "../../../templates/en-US/task/requirements.yaml" with { type: "text" };

export const enUS = {
  agents,
  claude,
  closeout,
  lesson,
  ledger,
  moduleRegistry,
  moduleView,
  moduleBrief,
  modulePlan,
  standards,
  spec,
  index,
  artifacts,
  brief,
  executionStrategy,
  findings,
  gatesReviewed,
  gatesSimple,
  lessonCandidates,
  longRunningTaskContract,
  noLesson,
  observability,
  progress,
  requirements,
  references,
  review,
  taskPlan,
  visualMap,
  walkthrough,
};
