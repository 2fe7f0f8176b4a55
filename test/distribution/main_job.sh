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

"$harness" preset install "${0%/*}/greeting" --allow-scripts
"$harness" new-task second --budget simple --preset greeting
"$harness" preset run greeting plan --task second
read -r greeting <greeting.txt
expect "Hello from TASKS/" "$greeting"

"$harness" check
echo "The main job passed."
