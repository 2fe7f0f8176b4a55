id: greeting
version: 1
purpose: Shows that a script runs
compatibleBudgets: [simple]
entrypoints:
  plan:
    type: script
    command: greet.mjs
    writes: [greeting.txt]
writeScopes:
  greeting: greeting.txt
  tasks: "{{paths.tasksRoot}}/**"
audit:
  manifestRequired: true
