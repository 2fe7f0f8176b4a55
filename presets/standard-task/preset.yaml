id: standard-task
version: 1
purpose: An ordinary reviewed task, with questions that test its goal before the work starts
compatibleBudgets: [standard, complex]
localeSupport: [en-US, zh-CN]
task:
  kind: standard-task
entrypoints:
  newTask:
    type: template
    writes: ["{{paths.planningRoot}}/**"]
    audit: true
    templates:
      taskPlanAppend: plan.md
writeScopes:
  tasks: "{{paths.planningRoot}}/**"
audit:
  manifestRequired: true
  evidenceFiles: [preset-audit.json]
