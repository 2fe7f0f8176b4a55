# Say what must be true, and which tests show it. Then: harness contract check && harness task-start
requirements: []
#  - id: REQ-1
#    statement: A timed-out login is retried once
#    priority: must
#    tests: ["test/login.test.js::retries once"]

# What must never stop being true. Each has an id (INV-1), a statement, a category, a severity and tests.
invariants: []
