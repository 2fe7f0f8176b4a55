id: module
version: 1
purpose: A task of one module, which points to the module's brief, plan and scope
compatibleBudgets: [simple, standard, complex]
localeSupport: [en-US, zh-CN]
task:
  kind: module-task
templateValues:
  moduleKey:
    from: task.moduleKey
entrypoints:
  newTask:
    type: template
    writes: ["{{paths.planningRoot}}/**", "{{paths.modulesRoot}}/**"]
    audit: true
    templates:
      taskPlanAppend: plan.md
writeScopes:
  tasks: "{{paths.planningRoot}}/**"
  modules: "{{paths.modulesRoot}}/**"
audit:
  manifestRequired: true
  evidenceFiles: [preset-audit.json]
