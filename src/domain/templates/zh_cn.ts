import agents from "../../../templates/zh-CN/project/AGENTS.md" with { type: "text" };
import claude from "../../../templates/zh-CN/project/CLAUDE.md" with { type: "text" };
import closeout from "../../../templates/zh-CN/project/closeout.md" with { type: "text" };
import lesson from "../../../templates/zh-CN/project/lesson.md" with { type: "text" };
import ledger from "../../../templates/zh-CN/project/ledger.md" with { type: "text" };
import moduleRegistry from "../../../templates/zh-CN/project/module_registry.md" with { type: "text" };
import moduleView from "../../../templates/zh-CN/project/module_view.md" with { type: "text" };
import moduleBrief from "../../../templates/zh-CN/module/brief.md" with { type: "text" };
import modulePlan from "../../../templates/zh-CN/module/module_plan.md" with { type: "text" };
import standards from "../../../templates/zh-CN/project/standards.md" with { type: "text" };
import spec from "../../../templates/zh-CN/project/SPEC.md" with { type: "text" };
import index from "../../../templates/zh-CN/task/INDEX.md" with { type: "text" };
import artifacts from "../../../templates/zh-CN/task/artifacts.md" with { type: "text" };
import brief from "../../../templates/zh-CN/task/brief.md" with { type: "text" };
import executionStrategy from "../../../templates/zh-CN/task/execution_strategy.md" with { type: "text" };
import findings from "../../../templates/zh-CN/task/findings.md" with { type: "text" };
import gatesReviewed from "../../../templates/zh-CN/task/gates_reviewed.md" with { type: "text" };
import gatesSimple from "../../../templates/zh-CN/task/gates_simple.md" with { type: "text" };
import lessonCandidates from "../../../templates/zh-CN/task/lesson_candidates.md" with { type: "text" };
import longRunningTaskContract from "../../../templates/zh-CN/task/long-running-task-contract.md" with { type: "text" };
import noLesson from "../../../templates/zh-CN/task/no_lesson.md" with { type: "text" };
import progress from "../../../templates/zh-CN/task/progress.md" with { type: "text" };
import references from "../../../templates/zh-CN/task/references.md" with { type: "text" };
import review from "../../../templates/zh-CN/task/review.md" with { type: "text" };
import taskPlan from "../../../templates/zh-CN/task/task_plan.md" with { type: "text" };
import visualMap from "../../../templates/zh-CN/task/visual_map.md" with { type: "text" };
import walkthrough from "../../../templates/zh-CN/task/walkthrough.md" with { type: "text" };
import observability from "../../../templates/zh-CN/task/observability.yaml" with { type: "text" };
import requirements from "../../../templates/zh-CN/task/requirements.yaml" with { type: "text" };

export const zhCN = {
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
