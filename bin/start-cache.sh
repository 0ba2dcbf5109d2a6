# shellcheck shell=bash disable=SC2154 # The variables are the launcher's.
# Sourced by bin/mullion. Finds or makes the ahead-of-time cache, which shortens a start on JDK 25 and later.

# Sets aot_cache to the cache that the class $1 trains, or leaves it empty if there is no place for one.
find_start_cache() {
  local trainer=$1 place name folder
  # A cache suits only the paths of the jars and of the JDK that made it.
  place=$(cksum <<<"$jars $jdk_home")
  place=${place%% *}
  name=$trainer-$(<"$jars/RELEASE")-$jdk_version.aot
  folder=$jars/cache/$place
  if [[ ! -e $folder/$name.log ]] && ! is_writable "$folder"; then
    find_user_folder && is_writable "$user_folder/$place" || return 0
    folder=$user_folder/$place
  fi
  [[ -e $folder/$name.log ]] || with_lock "$folder/lock" train </dev/null || true
  # shellcheck disable=SC2034
  [[ ! -r $folder/$name ]] || aot_cache=$folder/$name
}

is_writable() {
  [[ -d $1 ]] || mkdir -p "$1" 2>/dev/null || true
  [[ -w $1 ]]
}

# Java runs what a cache holds, so its folder must be the user's alone. Under sudo, HOME may be someone else's.
find_user_folder() {
  local caches=${XDG_CACHE_HOME:-}
  [[ $caches == /* ]] || caches=${HOME:-/nonexistent}/.cache
  user_folder=$caches/mullion
  if [[ -O $caches || (! -e $caches && -O ${caches%/*}) ]]; then
    [[ -e $user_folder ]] || (umask 077 && mkdir -p "$user_folder" 2>/dev/null)
  fi
  [[ -O $caches && -O $user_folder && -n $(find "$user_folder" -prune -type d ! -perm -020 ! -perm -002) ]]
}

# The log stays also when training fails, so that it is tried once for each release.
train() {
  local work=$folder/work
  [[ ! -e $folder/$name.log ]] || return 0
  echo "Preparing a cache for quick starts." >&2
  rm -rf "$work" "${folder:?}/$trainer"-*
  # The statements name their files as in a clone.
  mkdir -p "$work"/{cli/src/main/training,examples,scratch}
  cp "$startup"/training/* "$work/cli/src/main/training"
  cp "$root"/examples/*.* "$work/examples"
  if (cd "$work" && "${java[@]}" -cp "$class_path" "$collector" -XX:AOTCacheOutput=cache "dev.mullion.cli.$trainer" scratch) >"$work/log" 2>&1; then
    mv "$work/cache" "$folder/$name"
  else
    echo "That failed, so starts will be slower. See $folder/$name.log." >&2
  fi
  mv "$work/log" "$folder/$name.log"
  rm -rf "$work"
}
