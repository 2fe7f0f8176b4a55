# 写下必须成立的事，以及哪些测试能证明它。然后运行：harness contract check && harness task-start
requirements: []
#  - id: REQ-1
#    statement: 登录超时后重试一次
#    priority: must
#    tests: ["test/login.test.js::retries once"]

# 任何时候都不能被破坏的性质。每条包含 id（INV-1）、statement、category、severity 和 tests。
invariants: []
