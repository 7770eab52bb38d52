#!/bin/sh
# Copies the folder that holds this script to PREFIX/lib/kubessa, and links PREFIX/bin/kubessa to it.
set -eu

fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

prefix=${1-$HOME/.local}
case $prefix in
  '' | -*) fail "usage: install.sh [PREFIX], where PREFIX is ~/.local by default." ;;
  \~ | \~/*) prefix=$HOME${prefix#\~} ;;
esac
source=$(dirname "$0")
target=$prefix/lib/kubessa

[ -f "$source/kubessa.jar" ] || fail "$source holds no kubessa.jar. In a clone, run \"make install\"."
[ ! -e "$target" ] || [ -f "$target/kubessa.jar" ] || fail "$target exists and is not Kubessa. Move it away, or choose another PREFIX."
mkdir -p "$prefix/bin" "$prefix/lib" 2>/dev/null || fail "cannot create $prefix/bin and $prefix/lib. Choose another PREFIX."
work=$(mktemp -d "$prefix/lib/.kubessa-XXXXXX" 2>/dev/null) || fail "cannot write to $prefix/lib. Choose another PREFIX."
trap 'rm -rf "$work"' EXIT

# Swapped in whole, so that a run in progress keeps the jar that it has open.
cp -R "$source/." "$work/new"
chmod -R u+w,a+rX "$work/new"
[ ! -e "$target" ] || mv "$target" "$work/old"
mv "$work/new" "$target"
# Only the command: a plugin on the PATH would serve every project, enabled or not.
ln -sf ../lib/kubessa/kubessa "$prefix/bin/kubessa"

echo "Installed $prefix/bin/kubessa."
case :$PATH: in
  *:"$prefix/bin":*) ;;
  *) echo "Add $prefix/bin to your PATH." ;;
esac
