#!/bin/sh
# harness. The archive that follows this script is unpacked once; after that only the shell's builtins are used.
harness_id=runtime-@ID@

# Another user's files are never run, which matters in a shared temporary folder.
harness_ready() {
  # shellcheck disable=SC3067
  [ -O "$1" ] && [ ! -L "$1" ] && [ -x "$1/$harness_id/deno" ] && [ -f "$1/$harness_id/harness.js" ]
}

harness_unpack() (
  PATH=/usr/bin:/bin:$PATH
  umask 077
  # shellcheck disable=SC3067
  mkdir -p "$1" && [ -O "$1" ] && [ ! -L "$1" ] && work=$(mktemp -d "$1/unpacking.XXXXXX") || exit
  trap 'rm -rf "$work"' EXIT
  trap 'exit 1' HUP INT TERM
  mkdir "$work/$harness_id" && tail -n +@FIRST_LINE@ "$2" | tar -xzof - -C "$work/$harness_id" || exit
  # A cleaner may have emptied part of an earlier copy.
  if [ -d "$1/$harness_id" ] && ! harness_ready "$1"; then mv "$1/$harness_id" "$work/damaged"; fi
  # One rename. If it fails, another run got there first.
  mv "$work/$harness_id" "$1/" 2>/dev/null
  harness_ready "$1"
)

harness_cache=${HARNESS_RUNTIME_DIR:-${XDG_CACHE_HOME:-${HOME:-/dev/null}/.cache}/harness}
harness_spare=${TMPDIR:-/tmp}/harness-runtime-${USER:-user}
if harness_ready "$harness_cache"; then
  :
elif harness_ready "$harness_spare"; then
  harness_cache=$harness_spare
elif ! harness_why=$(harness_unpack "$harness_cache" "$0" 2>&1); then
  if ! harness_unpack "$harness_spare" "$0" 2>/dev/null; then
    printf '%s\n' "error: Cannot unpack harness into $harness_cache" ${harness_why:+"$harness_why"} \
      "hint: Set HARNESS_RUNTIME_DIR to a folder of yours that can hold 100 MB of programs, or copy this file anew." >&2
    exit 1
  fi
  harness_cache=$harness_spare
fi
exec "$harness_cache/$harness_id/deno" run @FLAGS@ "$harness_cache/$harness_id/harness.js" "$@"
