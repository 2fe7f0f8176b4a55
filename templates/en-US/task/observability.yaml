# How a failure in production would be diagnosed. Set required to true or false, and say why.
observability:
  required: not_assessed
  applicability: { reasons: [], inspected_paths: [] }
  business_keys: []
  failure_boundaries: []
  critical_events: []
