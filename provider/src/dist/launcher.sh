#!/bin/sh
# Starts Kubessa: the Pulumi plugin when this file is named pulumi-resource-kubernetes, else the kubessa command.
# Pulumi starts the plugin several times in a run, so the usual path uses only the shell's built-ins.
# Nothing here may write to stdout, where the engine expects the plugin's port.

fail() {
  printf 'kubessa: %s\n' "$*" >&2
  exit 1
}

# Sets $self to this file and $home to its folder, behind any links.
find_home() {
  case $0 in
    /*) self=$0 ;;
    *) self=$PWD/$0 ;;
  esac
  while [ -L "$self" ]; do
    target=$(readlink "$self")
    case $target in
      /*) self=$target ;;
      *) self=${self%/*}/$target ;;
    esac
  done
  home=${self%/*}
  case $home in
    */. | */.. | */./* | */../*) home=$(cd -P "$home" && pwd) ;;
  esac
  [ -f "$home/kubessa.jar" ] || fail "$home/kubessa.jar is missing. Install Kubessa again, and link to its launchers instead of copying them."
}

find_java() {
  java=$home/runtime/bin/java
  [ -x "$java" ] && return
  if [ -n "${JAVA_HOME:-}" ]; then
    java=$JAVA_HOME/bin/java
    [ -x "$java" ] || fail "JAVA_HOME is $JAVA_HOME, which has no bin/java. Point it at Java 17 or later, or unset it."
    return
  fi
  folders=$PATH:
  while [ -n "$folders" ]; do
    java=${folders%%:*}/java
    [ -f "$java" ] && [ -x "$java" ] && return
    folders=${folders#*:}
  done
  fail "Java was not found. Install Java 17 or later, and put it on the PATH or set JAVA_HOME."
}

check_java_version() {
  said=$("$java" -version 2>&1) || fail "$java does not start: $said"
  version=${said#*version \"}
  version=${version%%\"*}
  major=${version#1.}
  major=${major%%[!0-9]*}
  [ "${major:-17}" -ge 17 ] || fail "$java is Java $version, and Kubessa needs 17 or later. Install that, and put it on the PATH or set JAVA_HOME."
}

# A class archive halves the start-up time, and fits one jar at one path on one JDK. Each lives in a folder of the
# cache, beside links to that jar and JDK and copies of their time stamps.
same_age() {
  # shellcheck disable=SC3013 # Every sh in use has -nt and -ef, and POSIX has had them since 2024.
  [ -e "$2" ] && [ ! "$1" -nt "$2" ] && [ ! "$2" -nt "$1" ]
}

is_current() {
  same_age "$1/jar" "$1/jar.time" && same_age "$1/java" "$1/java.time" && [ -e "$1/jar" ] && [ -e "$1/java" ]
}

find_archive() {
  for entry in "$cache"/classes-*; do
    # shellcheck disable=SC3013
    if [ "$entry/jar" -ef "$home/kubessa.jar" ] && [ "$entry/java" -ef "$java" ] && is_current "$entry"; then
      archive=$entry/classes.jsa
      return 0
    fi
  done
  return 1
}

make_archive() {
  mkdir -p "$cache" && work=$(mktemp -d "$cache/kubessa-making-XXXXXX") || return
  ln -s "$home/kubessa.jar" "$work/jar"
  ln -s "$(realpath "$java" || printf %s "$java")" "$work/java"
  touch -r "$home/kubessa.jar" "$work/jar.time"
  touch -r "$java" "$work/java.time"
  # After a failure the folder stays, without an archive, so that later starts do not try again.
  (
    unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
    "$java" -Xshare:dump -XX:+UseSerialGC -XX:-UsePerfData -XX:SharedClassListFile="$home/classes.lst" \
      -XX:SharedArchiveFile="$work/classes.jsa" -cp "$home/kubessa.jar"
  ) || rm -f "$work/classes.jsa"
  # Renamed only when whole, since half an archive crashes the JVM. Another first start may have been quicker.
  if find_archive; then rm -rf "$work"; else mv "$work" "$cache/classes-${work##*-}"; fi
  for entry in "$cache"/classes-*; do
    # The cache may be a folder that others use too.
    if [ -L "$entry/jar" ] && ! is_current "$entry"; then rm -rf "$entry"; fi
  done
  find "$cache" -maxdepth 1 -name 'kubessa-making-*' -mmin +60 -exec rm -rf {} +
  find_archive
}

find_home
main=io.kubessa.plugin.PluginMain
if [ "${self##*/}" != pulumi-resource-kubernetes ]; then
  # A project's wrapper says "kubessa plugin", so that the plugin need not be on the PATH, where it would serve every project.
  if [ "${1:-}" = plugin ]; then shift; else main=io.kubessa.cli.KubessaCommand; fi
fi
find_java
cache=${KUBESSA_CACHE:-${XDG_CACHE_HOME:-${HOME:-/dev/null}/.cache}/kubessa}
archive=
if ! find_archive; then
  check_java_version
  [ -f "$home/classes.lst" ] && make_archive </dev/null >/dev/null 2>&1
fi
[ -f "$archive" ] || archive=

users_options="${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-} ${KUBESSA_JAVA_OPTS:-}"

# These old flags log to stdout whatever -Xlog says.
case $users_options in
  *-verbose:gc* | *-XX:+PrintGC*) gc_log=-Xloggc:stderr ;;
  *) gc_log= ;;
esac

# The JVM refuses to start with two collectors. Left alone, it would size the young generation by the machine's memory.
case $users_options in
  *-XX:+Use*GC*) collector= ;;
  *) collector='-XX:+UseSerialGC -Xmn16m -XX:InitialRAMPercentage=0 -XX:MinHeapFreeRatio=25' ;;
esac

# In the C locale, which containers default to, Java cannot open a path that has letters beyond ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
  C | POSIX) [ -d /System/Library ] || export LC_ALL=C.UTF-8 ;;
esac

# The engine ends a plugin with SIGINT, after Cancel, and waits. With -Xrs that is at once, and not a third of a second.
case $main in
  *PluginMain) signals=-Xrs ;;
  *) signals= ;;
esac

# A run lasts seconds, so only the quick compiler pays, and pays more when it starts early.
compiler='-XX:TieredStopAtLevel=1 -XX:Tier0InvokeNotifyFreqLog=5 -XX:Tier3InvocationThreshold=50'
compiler="$compiler -XX:Tier3MinInvocationThreshold=30 -XX:Tier3CompileThreshold=500"

set -f
# shellcheck disable=SC2086 # KUBESSA_JAVA_OPTS is a list of words.
exec "$java" -Xlog:disable $gc_log -XX:+DisplayVMOutputToStderr -XX:-UsePerfData $compiler $collector $signals \
  -Dsun.misc.unsafe.memory.access=allow -Dfile.encoding=UTF-8 ${archive:+"-XX:SharedArchiveFile=$archive"} \
  ${KUBESSA_JAVA_OPTS:-} -cp "$home/kubessa.jar" "$main" "$@"
