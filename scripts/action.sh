#!/usr/bin/env bash
# The GitHub Action's check. The summary and the SARIF log are written whatever the check finds.
set -euo pipefail

# The full name, since a tag could be called origin/main.
since=${INPUT_SINCE:-refs/remotes/origin/${GITHUB_BASE_REF:-$DEFAULT_BRANCH}}
flags=("--since=$since" "--target=${INPUT_PROJECT:-.}")
case ${INPUT_STRICT:-false} in
  true) flags+=(--strict) ;;
  false) ;;
  *)
    echo "::error title=bad-usage::The input strict must be true or false"
    exit 2
    ;;
esac

check() {
  node "$GITHUB_ACTION_PATH/bin/harness.cjs" check "${flags[@]}" --format "$1"
}

status=0
check github || status=$?
check markdown >>"$GITHUB_STEP_SUMMARY" 2>/dev/null || status=$?
if [ -n "${INPUT_SARIF_FILE:-}" ]; then
  mkdir -p -- "$(dirname -- "$INPUT_SARIF_FILE")"
  # Held until the check has ended, which would otherwise find its own output in the work tree.
  log=$(check sarif 2>/dev/null) || status=$?
  printf '%s\n' "$log" >"$INPUT_SARIF_FILE"
fi
exit "$status"
