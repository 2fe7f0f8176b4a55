// The operating standard of each capability. That of `core` is AGENTS.md itself.
import enReview from "../../../templates/en-US/standards/adversarial-review.md" with { type: "text" };
import enDashboard from "../../../templates/en-US/standards/dashboard.md" with { type: "text" };
import enLongRunning from "../../../templates/en-US/standards/long-running-task.md" with { type: "text" };
import enModules from "../../../templates/en-US/standards/module-parallel.md" with { type: "text" };
import enAdoption from "../../../templates/en-US/standards/safe-adoption.md" with { type: "text" };
import enWorkers from "../../../templates/en-US/standards/subagent-worker.md" with { type: "text" };
import zhReview from "../../../templates/zh-CN/standards/adversarial-review.md" with { type: "text" };
import zhDashboard from "../../../templates/zh-CN/standards/dashboard.md" with { type: "text" };
import zhLongRunning from "../../../templates/zh-CN/standards/long-running-task.md" with { type: "text" };
import zhModules from "../../../templates/zh-CN/standards/module-parallel.md" with { type: "text" };
import zhAdoption from "../../../templates/zh-CN/standards/safe-adoption.md" with { type: "text" };
import zhWorkers from "../../../templates/zh-CN/standards/subagent-worker.md" with { type: "text" };
import type { Capability } from "../project/capabilities.ts";
import type { Locale } from "../project/project.ts";
import { fill } from "./render.ts";

const STANDARDS: Readonly<Record<Exclude<Capability, "core">, Readonly<Record<Locale, string>>>> = {
  "module-parallel": { "en-US": enModules, "zh-CN": zhModules },
  "subagent-worker": { "en-US": enWorkers, "zh-CN": zhWorkers },
  "adversarial-review": { "en-US": enReview, "zh-CN": zhReview },
  "long-running-task": { "en-US": enLongRunning, "zh-CN": zhLongRunning },
  "dashboard": { "en-US": enDashboard, "zh-CN": zhDashboard },
  "safe-adoption": { "en-US": enAdoption, "zh-CN": zhAdoption },
};

export const standardOf = (
  locale: Locale,
  name: Capability,
  values: Readonly<Record<string, string>>,
): string | undefined => name === "core" ? undefined : fill(STANDARDS[name][locale], values);
