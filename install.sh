#!/bin/sh
# Installs the harness executable for this system from a release, if its checksum is right.
#   HARNESS_RELEASE_URL  where the release's files are; the copy of this script in a release knows its own
#   HARNESS_INSTALL_DIR  where to put it; by default ~/.local/bin
set -eu

fail() {
  printf 'error: %s\nhint: %s\n' "$1" "$2" >&2
  exit 1
}

has() { command -v "$1" >/dev/null 2>&1; }

asset_name() {
  case $(uname -m) in
    x86_64 | amd64) arch=x64 ;;
    aarch64 | arm64) arch=arm64 ;;
    *) fail "There is no build for $(uname -m)" "Builds exist for x64 and arm64." ;;
  esac
  case $(uname -s) in
    Linux) echo "harness-linux-$arch" ;;
    Darwin) echo "harness-macos-$arch" ;;
    MINGW* | MSYS* | CYGWIN*) echo "harness-windows-$arch.exe" ;;
    *) fail "There is no build for $(uname -s)" "Builds exist for Linux, macOS and Windows." ;;
  esac
}

download() {
  if has curl; then
    curl -fsSL -o "$work/$1" "$release/$1"
  elif has wget; then
    wget -q -O "$work/$1" "$release/$1"
  else
    fail "Neither curl nor wget is installed" "Install one of them."
  fi || fail "Cannot download $release/$1" "Check the address and the connection."
}

checksum() {
  if has sha256sum; then
    sha256sum
  elif has shasum; then
    shasum -a 256
  else
    fail "Neither sha256sum nor shasum is installed" "Install one of them."
  fi
}

# Nothing runs before the last line, so a download of this script that is cut short does nothing.
main() {
  own_release=
  release=${HARNESS_RELEASE_URL:-$own_release}
  [ -n "$release" ] || fail "No release is named" "Run the install.sh of a release, or set HARNESS_RELEASE_URL."
  folder=${HARNESS_INSTALL_DIR:-$HOME/.local/bin}
  asset=$(asset_name)
  case $asset in
    *.exe) target=$folder/harness.exe ;;
    *) target=$folder/harness ;;
  esac

  # Beside the target, so that one rename replaces it.
  { mkdir -p "$folder" && work=$(mktemp -d "$folder/.harness-install.XXXXXX"); } ||
    fail "Cannot write to $folder" "Set HARNESS_INSTALL_DIR to a folder of yours."
  trap 'rm -rf "$work"' EXIT
  trap 'exit 1' HUP INT TERM

  download SHA256SUMS
  expected=$(awk -v name="$asset" '$2 == name { print $1 }' "$work/SHA256SUMS")
  [ -n "$expected" ] || fail "SHA256SUMS does not list $asset" "Use a release that has a build for this system."
  download "$asset"
  actual=$(checksum <"$work/$asset")
  [ "${actual%% *}" = "$expected" ] ||
    fail "The checksum of $asset is wrong, so nothing was installed" "Try again, and report it if it happens twice."

  chmod 755 "$work/$asset"
  mv -f "$work/$asset" "$target"
  echo "Installed $target"
  case :$PATH: in
    *:"$folder":*) ;;
    *) echo "Add $folder to your PATH." ;;
  esac
}

main
