# shellcheck shell=bash disable=SC2154 # The variables are the launcher's.
# Sourced by bin/mullion in a clone. Builds the jars if a source is newer than they are.

is_built() {
  [[ -e $jars/built && -e $jars/RELEASE ]] &&
    [[ -z $(find "$root"/{.,*,connectors/*}/pom.xml "$root"/{*,connectors/*}/src/main -path "$root/benchmarks/*" -prune -o -newer "$jars/built" -print -quit) ]]
}

# The command line and the plugins, with commas between them.
modules() {
  grep -l '<launcher.phase>compile' {*,connectors/*}/pom.xml | paste -sd, -
}

build() {
  ! is_built || return 0
  command -v mvn >/dev/null || fail "Mullion is built with Maven, which is not on the PATH. Install your system's maven package."
  echo "Building Mullion. This is needed only on first use and after its sources change." >&2
  rm -rf "$jars"
  # The stamp is from before the build, so that an edit made during it counts as newer.
  mkdir -p "$jars" && touch "$jars/building" || exit
  (cd "$root" && JAVA_HOME=$jdk_home MAVEN_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC ${MAVEN_OPTS:-}" \
    mvn --batch-mode --quiet -Dquick "-Dlauncher=$jars" --projects "$(modules)" --also-make compile jar:jar &&
    distribution/finish-jars "$jars") >"$jars/build.log" 2>&1 || {
    cat "$jars/build.log" >&2
    fail "The build failed."
  }
  rm -r "$jars/modules"
  mv "$jars/building" "$jars/built"
}

build_if_needed() {
  ! is_built || return 0
  mkdir -p "${jars%/*}" 2>/dev/null || true
  with_lock "$jars.lock" build </dev/null || fail "Mullion must be built, but $root/cli is not writable."
}
