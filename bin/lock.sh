# shellcheck shell=bash
# Sourced by bin/mullion. Keeps two launchers from doing the same work at once.

# Runs the command that follows $1 under the lock $1. That is a symbolic link to its owner's process id: making one is atomic,
# and a dead owner can be told. Fails if the link cannot be made.
with_lock() {
  local owner
  lock=$1
  until ln -s "$$" "$lock" 2>/dev/null; do
    if ! owner=$(readlink "$lock"); then
      # Either its owner has just finished, or the folder takes no links.
      ln -s "$$" "$lock.$$" 2>/dev/null || return 1
      rm -f "$lock.$$"
    elif ! kill -0 "$owner" 2>/dev/null && [[ $(readlink "$lock") == "$owner" ]]; then
      rm -f "$lock" 2>/dev/null || return 1
    else
      sleep 0.5
    fi
  done
  trap 'rm -f "$lock"' EXIT
  "${@:2}"
  rm -f "$lock"
  trap - EXIT
}
