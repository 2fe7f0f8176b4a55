id: release-closeout
version: 1
purpose: List a release's tasks, say which can be archived, and write a summary that is safe to publish
compatibleBudgets: [complex]
localeSupport: [en-US, zh-CN]
task:
  kind: release-closeout
  defaultTaskId: release-closeout
  defaultOutcome: Every task of the release is accounted for, and those that are finished are ready to archive.
  projectLevelOnly: true
inputs:
  release:
    flag: --release
    required: true
  previousRelease:
    flag: --previous-release
  nextRelease:
    flag: --next-release
  taskQuery:
    flag: --task-query
  taskList:
    type: json-file
    flag: --task-list
  publicSummary:
    type: flag
    flag: --public-summary
templateValues:
  release:
    from: inputs.release
  taskId:
    from: task.id
metadata:
  release:
    label: Release
    from: inputs.release
entrypoints:
  newTask:
    type: script
    command: scripts/accept.mjs
    writes: ["{{paths.tasksRoot}}/**"]
    templates:
      taskPlanAppend: templates/plan.md
  plan:
    type: script
    command: scripts/write.mjs
    reads: [
      "{{paths.planningRoot}}/**",
      "{{paths.tasksRoot}}/**",
      "{{paths.modulesRoot}}/**",
      "{{paths.governanceRoot}}/archive/**",
    ]
    writes: ["{{paths.governanceRoot}}/releases/**"]
  scaffold:
    type: script
    command: scripts/write.mjs
    reads: [
      "{{paths.planningRoot}}/**",
      "{{paths.tasksRoot}}/**",
      "{{paths.modulesRoot}}/**",
      "{{paths.governanceRoot}}/archive/**",
    ]
    writes: ["{{paths.governanceRoot}}/releases/**"]
  check:
    type: check
    command: scripts/verify.mjs
    reads: [
      "{{paths.planningRoot}}/**",
      "{{paths.tasksRoot}}/**",
      "{{paths.modulesRoot}}/**",
      "{{paths.governanceRoot}}/archive/**",
    ]
    writes: ["{{paths.governanceRoot}}/releases/**"]
writeScopes:
  tasks: "{{paths.tasksRoot}}/**"
  releases: "{{paths.governanceRoot}}/releases/**"
audit:
  manifestRequired: true
