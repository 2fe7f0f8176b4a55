id: lesson-sedimentation
version: 1
purpose: A follow-up task that works one lesson into the project's standards, templates or checks
compatibleBudgets: [standard, complex]
localeSupport: [en-US, zh-CN]
task:
  kind: lesson-sedimentation
  projectLevelOnly: true
entrypoints:
  newTask:
    type: template
    writes: ["{{paths.planningRoot}}/**"]
    audit: true
    templates:
      prompt: prompt.md
writeScopes:
  tasks: "{{paths.planningRoot}}/**"
audit:
  manifestRequired: true
  evidenceFiles: [preset-audit.json]
