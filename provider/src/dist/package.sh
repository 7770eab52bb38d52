#!/bin/sh
# package.sh PLUGIN_FOLDER OUTPUT_FOLDER packs a built plugin as kubessa-VERSION.tar.gz, and prints that file's path.
set -eu

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

version=$(KUBESSA_CACHE=$work/cache "$1/kubessa" --version)
name=kubessa-${version#kubessa }
cp -R "$1" "$work/$name"
mkdir -p "$2"
# The variable keeps macOS from adding its ._ files.
COPYFILE_DISABLE=1 tar -C "$work" -czf - "$name" >"$2/$name.tar.gz"
echo "$2/$name.tar.gz"
