# shellcheck shell=bash
# Defines find_jdk, which sets jdk_home, jdk_version (such as 25.0.4) and jdk_major, or says what to install and exits.

# Takes the JDK in the folder $1 if it is new enough. Its release file is read, since starting it would take time.
try_jdk() {
  local key value version=''
  [[ -x $1/bin/java && -x $1/bin/javac && -r $1/release ]] || return 1
  while IFS='=' read -r key value; do
    if [[ $key == JAVA_VERSION ]]; then version=${value//\"/}; fi
  done <"$1/release"
  local major=${version%%[!0-9]*}
  ((${major:-0} >= 21 && ${major:-0} > jdk_major)) || return 1
  # shellcheck disable=SC2034 # For the script that sources this one.
  jdk_home=$1 jdk_version=$version jdk_major=$major
}

find_jdk() {
  local java folder
  jdk_major=0
  if [[ -n ${JAVA_HOME:-} ]] && try_jdk "$JAVA_HOME"; then return; fi
  if java=$(command -v java) && java=$(readlink -f "$java") && try_jdk "${java%/bin/java}"; then return; fi
  for folder in /usr/lib/jvm/*; do
    try_jdk "$folder" || true
  done
  if ((jdk_major > 0)); then return; fi
  if [[ -x /usr/libexec/java_home ]] && try_jdk "$(/usr/libexec/java_home 2>/dev/null)"; then return; fi
  cat >&2 <<'MESSAGE'
Mullion needs a JDK 21 or later, and found none in JAVA_HOME, on the PATH or in the system's folders.
Install one (25 starts fastest), such as your system's openjdk-25-jdk package or Eclipse Temurin,
or set JAVA_HOME to one that you have.
MESSAGE
  exit 1
}
