#!/bin/sh
# package.sh PLUGIN_FOLDER OUTPUT_FOLDER packs a built plugin twice, and prints the files' paths:
# kubessa-VERSION.tar.gz for any machine that has Java, and kubessa-VERSION-SYSTEM-PROCESSOR.tar.gz with a runtime.
set -eu

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

version=$(KUBESSA_CACHE=$work/cache "$1/kubessa" --version)
name=kubessa-${version#kubessa }
output=$2

pack() {
  # The variable keeps macOS from adding its ._ files.
  COPYFILE_DISABLE=1 tar -C "$work" -czf - "$name" >"$output/$1.tar.gz"
  echo "$output/$1.tar.gz"
}

cp -R "$1" "$work/$name"
mkdir -p "$output"
pack "$name"

# Before Java 22, TLS with elliptic curves is in a module that no class names.
"${JAVA_HOME:+$JAVA_HOME/bin/}jlink" --output "$work/$name/runtime" --no-header-files --no-man-pages \
  --strip-java-debug-attributes --add-modules java.base,java.logging,java.naming,java.sql,jdk.crypto.ec,jdk.unsupported >&2
pack "$name-$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m)"
