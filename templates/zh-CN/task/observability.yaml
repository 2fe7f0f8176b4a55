# 线上出故障时如何诊断。把 required 设为 true 或 false，并说明理由。
observability:
  required: not_assessed
  applicability: { reasons: [], inspected_paths: [] }
  business_keys: []
  failure_boundaries: []
  critical_events: []
