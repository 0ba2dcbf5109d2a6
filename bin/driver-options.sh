# shellcheck shell=bash
# Sourced by bin/mullion. Finds the settings that must be known before Java starts.

# Sets driver_options from the arguments of a command. Java reads them all again, and reports those that are wrong.
find_driver_options() {
  local command=${1:-} name value memory='' extra='' conf_memory='' conf_extra='' file=''
  driver_options=()
  [[ $command != run ]] || return 0
  [[ $command != -* ]] || set -- sql "$@"
  while shift && (($# > 0)); do
    case $1 in
      --continue-on-error | --help | --load-spark-defaults | --supervise | --ui | --verbose | --version | -[hvV]) continue ;;
      --*=*) name=${1%%=*} value=${1#*=} ;;
      --* | -?) name=$1 value=${2:-} && shift ;;
      # What follows a job is the job's own.
      *) if [[ $command == submit ]]; then break; else continue; fi ;;
    esac
    case $name=$value in
      --driver-memory=*) memory=$value ;;
      --driver-java-options=*) extra=$value ;;
      --properties-file=*) file=$value ;;
      --conf=spark.driver.memory=* | -c=spark.driver.memory=*) conf_memory=${value#*=} ;;
      --conf=spark.driver.extraJavaOptions=* | -c=spark.driver.extraJavaOptions=*) conf_extra=${value#*=} ;;
    esac
  done
  if [[ -f $file ]]; then
    conf_memory=${conf_memory:-$(driver_property memory <"$file")}
    conf_extra=${conf_extra:-$(driver_property extraJavaOptions <"$file")}
  fi
  memory=${memory:-$conf_memory} extra=${extra:-$conf_extra}
  if [[ $memory =~ ^[[:space:]]*([1-9][0-9]*)[[:space:]]*([kmgtKMGT]?)[bB]?[[:space:]]*$ ]]; then
    driver_options+=("-Xmx${BASH_REMATCH[1]}${BASH_REMATCH[2]:-m}")
  fi
  if [[ -n $extra ]]; then
    # xargs follows quotes, as Spark does, and evaluates nothing.
    while IFS= read -r value; do
      driver_options+=("$value")
    done < <(xargs printf '%s\n' <<<"$extra")
  fi
}

driver_property() {
  sed -nE "s/^[[:space:]]*spark\.driver\.$1[[:space:]=:]+//p" | tail -1 | tr -d '\r'
}
