id: legacy-migration
version: 2
purpose: Track an older project's migration, from the session that migrate-run recorded
compatibleBudgets: [complex]
localeSupport: [en-US, zh-CN]
task:
  kind: project-migration
  defaultTaskId: harness-v1-migration
  defaultOutcome: The tasks that the migration's mode covers meet the present format, and no history is invented.
  projectLevelOnly: true
  requiresFromSession: true
inputs:
  session:
    type: json-file
    flag: --from-session
    required: true
    validateOperation: migrate-run
    rejectPlanOnly: true
    requireTarget: true
    targetFromSession: true
  mode:
    flag: --migration-mode
templateValues:
  taskId:
    from: task.id
entrypoints:
  newTask:
    type: script
    command: scripts/accept.mjs
    writes: ["{{paths.tasksRoot}}/**"]
    templates:
      taskPlanAppend: templates/plan.md
  plan:
    type: script
    command: scripts/plan.mjs
    reads: ["{{paths.tasksRoot}}/**", "{{paths.modulesRoot}}/**", "{{paths.governanceRoot}}/archive/**"]
    writes: ["{{paths.tasksRoot}}/**"]
  scaffold:
    type: script
    command: scripts/scaffold.mjs
    reads: ["{{paths.tasksRoot}}/**", "{{paths.modulesRoot}}/**", "{{paths.governanceRoot}}/archive/**"]
    writes: ["{{paths.tasksRoot}}/**"]
  check:
    type: check
    command: scripts/check.mjs
    reads: ["{{paths.tasksRoot}}/**", "{{paths.modulesRoot}}/**", "{{paths.governanceRoot}}/archive/**"]
    writes: ["{{paths.tasksRoot}}/**"]
writeScopes:
  tasks: "{{paths.tasksRoot}}/**"
evidence:
  bundleDir: evidence
  files:
    session: { path: session.json, type: input-json, value: inputs.session }
    plan: { path: migrate-plan.json, type: input-json, value: inputs.session.plan }
    normal: { path: normal-check.json, type: input-json, value: inputs.session.checks.normal }
    strict: { path: strict-check.json, type: input-json, value: inputs.session.checks.strict }
    verify: { path: migrate-verify.json, type: migration-verify }
    ledger: { path: migration-ledger.json, type: migration-ledger }
    dashboard: { path: dashboard.hash, type: dashboard-hash }
    gitStatus: { path: target-git-status.txt, type: target-git-status }
    commit: { path: target-commit.txt, type: target-commit }
    version: { path: harness-version.txt, type: harness-version }
    time: { path: generated-at.txt, type: generated-at }
audit:
  manifestRequired: true
  evidenceFiles: [preset-audit.json, preset-manifest.json, write-scope.json]
