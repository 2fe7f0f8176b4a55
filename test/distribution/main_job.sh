#!/bin/sh
# The main job, with the executable given as $1, in the current folder, which is empty. It needs nothing on PATH.
set -eu
harness=$1

expect() {
  case $2 in
    *"$1"*) ;;
    *) printf 'Expected %s in:\n%s\n' "$1" "$2" >&2 && exit 1 ;;
  esac
}

expect '"committed":true' "$("$harness" init)"
"$harness" new-task first --budget simple
"$harness" task-start first
expect '"lifecycleState":"closed"' "$("$harness" task-complete first --message "Done")"
"$harness" check
echo "The main job passed."
