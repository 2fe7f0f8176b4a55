id: {{id}}
version: 1
purpose: Say in one line what this kind of task is for
compatibleBudgets: [simple, standard, complex]
task:
  kind: {{id}}

# Each input is a flag of `harness new-task --preset {{id}}`.
inputs:
  ticket:
    flag: --ticket
    default: none

# The names that templates may use.
templateValues:
  ticket:
    from: inputs.ticket

entrypoints:
  newTask:
    type: template
    writes: ["{{paths.planningRoot}}/**"]
    templates:
      taskPlanAppend: templates/plan.md

# Run with `harness preset action {{id}} report --task TASK`. Delete this if the preset needs no script.
actions:
  report:
    type: script
    taskRequired: true
    command: scripts/report.mjs
    writes: ["{{task.paths.artifacts}}/**"]

# Nothing is written outside these.
writeScopes:
  tasks: "{{paths.planningRoot}}/**"

audit:
  manifestRequired: true
