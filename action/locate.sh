#!/usr/bin/env bash
# Sets the outputs "binary", where ontrust is or will be built, and "key", which names this source in a cache.
set -euo pipefail

if [ -n "$INPUT_BINARY" ]; then
  case $INPUT_BINARY in *$'\n'* | *$'\r'*)
    echo "::error title=ontrust::input binary holds a line break"
    exit 2
    ;;
  esac
  echo "binary=$INPUT_BINARY" >>"$GITHUB_OUTPUT"
  exit
fi

# hashFiles sees only the workspace, and macOS has no sha256sum.
hash=(sha256sum)
command -v sha256sum >/dev/null || hash=(shasum -a 256)
cd -- "$GITHUB_ACTION_PATH"
digest=$(find . -name '.?*' -prune -o -type f -exec "${hash[@]}" {} + | LC_ALL=C sort | "${hash[@]}" | cut -c 1-32)

suffix=
[ "$RUNNER_OS" != Windows ] || suffix=.exe
{
  echo "binary=$RUNNER_TEMP/ontrust-bin/ontrust$suffix"
  echo "key=ontrust-$RUNNER_OS-$RUNNER_ARCH-$digest"
} >>"$GITHUB_OUTPUT"
