#!/usr/bin/env bash
# Installs the real programs that the tests, the demo and the benchmark run.
#
#   install.sh PART...    installs what is missing and prints the parts' program folders as a PATH
#
# Parts: kubernetes, pulumi, kwok, helm, helm-oldest, registry, official, python, gradle, shellcheck, released.
# Each lives in a folder named after its pinned inputs and counts as installed only once it holds
# a ".complete" file, so a changed pin gets a new folder and an interrupted install starts again.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
cache=${KUBESSA_TOOL_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/kubessa-tools}
kubernetes_version=${KUBESSA_TEST_KUBERNETES:-1.34.3}
pulumi_version=v3.277.0
official_version=4.25.0
helm_version=4.2.0
helm_oldest_version=3.14.4
sdk_version=0.2.0
released_version=0.1.0
released_commit=13840f24606d39ee67bcf8f1eeb9c13376ff2bb1
go_version=1.26.3
go_needed=1.26.8
go_toolchain=go1.27.3

say() { printf '==> %s\n' "$*" >&2; }
fail() { printf 'error: %s\n' "$*" >&2; exit 1; }

# Runs a command while no other installer holds the lock named $1. A lock is a link to its holder's process ID.
with_lock() {
  local lock=$cache/$1.lock holder
  shift
  mkdir -p "$cache"
  until ln -s "$$" "$lock" 2>/dev/null; do
    if holder=$(readlink "$lock") && ! kill -0 "$holder" 2>/dev/null; then rm -f "$lock"; fi
    [ -w "$cache" ] || fail "$cache cannot be written. Set KUBESSA_TOOL_CACHE to another folder."
    sleep 1
  done
  "$@"
  rm -f "$lock"
}

conda_create() {
  local prefix=$1 tool
  shift
  for tool in micromamba mamba conda; do
    if command -v "$tool" >/dev/null; then
      with_lock conda "$tool" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2
      return
    fi
  done
  fail "micromamba (or mamba or conda) is needed to install the test programs. See https://mamba.readthedocs.io."
}

# Runs "$3 FOLDER" unless the folder is complete, and leaves the folder's name in $installed.
install_once() {
  installed=$cache/$1
  [ -e "$installed/.complete" ] || with_lock "$1" install_now "$@"
}

install_now() {
  [ -e "$installed/.complete" ] && return
  say "Installing $2 into $installed"
  rm -rf "$installed"
  "$3" "$installed"
  touch "$installed/.complete"
}

fingerprint() { cat "$here/$1"/* | cksum | cut -d' ' -f1; }

install_go() { conda_create "$1" "go-nocgo=$go_version"; }

need_go() {
  local found
  found=$(go env GOVERSION 2>/dev/null) || true
  printf '%s\n' "go$go_needed" "${found:-go0}" | sort -V -C && return
  local outer=$installed
  install_once "go-$go_version" "Go $go_version" install_go
  # conda-forge's Go is too old for Pulumi, so it only fetches a newer one, as a module.
  export PATH=$installed/bin:$PATH GOTOOLCHAIN=$go_toolchain
  installed=$outer
}

# Builds packages of the Go module in folder $1 into $2/bin, naming every 200th package as a sign of life.
go_build() {
  local module=$1 target=$2 link_flags=$3
  shift 3
  need_go
  mkdir -p "$target/bin"
  CGO_ENABLED=0 go -C "$module" build -v -trimpath -buildvcs=false -ldflags "-s -w $link_flags" -o "$target/bin/" "$@" 2>&1 |
    awk '/^go: downloading/ { next } / / { print; next } ++n % 200 == 0 { print "    " n " packages compiled"; fflush() }' >&2
}

module_folder() { go -C "$here/$1" list -m -f '{{.Dir}}' "$2"; }

install_kubernetes() {
  conda_create "$1" etcd=3.4.16 "kubernetes-server=$kubernetes_version" kustomize=5.8.1
  # The newest client, whatever the server: tests use it as the reference for manifests and kubeconfigs.
  conda_create "$1/client" kubernetes-client=1.34.3
  ln -sf ../client/bin/kubectl "$1/bin/kubectl"
}

install_pulumi() {
  go_build "$here/pulumi" "$1" "-X github.com/pulumi/pulumi/sdk/v3/go/common/version.Version=$pulumi_version" tool
}

install_hosts() { go_build "$here/hosts" "$1" "" tool; }

install_kwok() {
  go_build "$here/kwok" "$1" "" tool
  cp -R "$(module_folder kwok sigs.k8s.io/kwok)/kustomize/stage" "$1/bin/kwok-stages"
  chmod -R u+w "$1"
}

install_official() {
  local work=$1/build
  mkdir -p "$work"
  cp "$here"/official/* "$work"
  need_go
  go -C "$work" mod download github.com/pulumi/pulumi-kubernetes/provider/v4
  # The module's schema lacks its version, and the release embeds it without indentation.
  sed -e "1s/{/{\"version\":\"$official_version\",/" -e 's/^ *//' \
    "$(module_folder official github.com/pulumi/pulumi-kubernetes/provider/v4)/cmd/pulumi-resource-kubernetes/schema.json" \
    >"$work/schema.json"
  go_build "$work" "$1" "-X main.version=$official_version" .
  rm -rf "$work"
  # Off the PATH on purpose: the engine would prefer it to every other plugin.
  mv "$1/bin" "$1/official-plugin"
  mkdir "$1/bin"
  ln -s ../official-plugin "$1/bin/official-plugin"
}

install_python() {
  conda_create "$1/env" python=3.11 pip
  "$1/env/bin/python" -m pip install --quiet pulumi==3.272.0 pulumi-kubernetes==4.34.2 >&2
  mkdir "$1/bin"
  ln -s ../env/bin/python "$1/bin/pulumi-python"
}

install_helm() { conda_create "$1" "kubernetes-helm=$helm_version"; }

install_helm_oldest() { conda_create "$1" "kubernetes-helm=$helm_oldest_version"; }

install_registry() { conda_create "$1" crane=0.21.6; }

# Gradle, and in a cache beside it the libraries that the SDK needs, so that the example builds offline.
install_gradle() {
  local checkout=$here/../.. work=$1/build
  local poms=$work/repository/io/kubessa
  conda_create "$1" --no-deps gradle=9.3.1
  mkdir -p "$poms"/kubessa{,-parent}/"$sdk_version" "$1/libraries"
  cp "$checkout/pom.xml" "$poms/kubessa-parent/$sdk_version/kubessa-parent-$sdk_version.pom"
  cp "$checkout/sdk/pom.xml" "$poms/kubessa/$sdk_version/kubessa-$sdk_version.pom"
  jar --create --file "$poms/kubessa/$sdk_version/kubessa-$sdk_version.jar" -C "$checkout" LICENSE
  cp "$checkout"/examples/gradle/*.gradle "$work"
  echo "tasks.register('fetch') { inputs.files(configurations.compileClasspath, configurations.runtimeClasspath); doLast {} }" >>"$work/build.gradle"
  GRADLE_USER_HOME=$work/home "$1/bin/gradle" --quiet --no-daemon --project-dir "$work" "-Dmaven.repo.local=$work/repository" fetch >&2
  mv "$work/home/caches/modules-2" "$1/libraries"
  rm -rf "$work" "$1"/libraries/modules-2/{*.lock,gc.properties}
}

install_shellcheck() { conda_create "$1" shellcheck=0.10.0; }

# The last release, built from the history. Nothing of it enters the user's Maven repository.
install_released() {
  local checkout=$here/../.. work=$1/build
  git -C "$checkout" cat-file -e "$released_commit^{commit}" 2>/dev/null ||
    fail "This clone lacks commit $released_commit, which is Kubessa $released_version. Run 'git fetch --unshallow'."
  mkdir -p "$work" "$1/bin"
  git -C "$checkout" archive "$released_commit" | tar -x -C "$work"
  (cd "$work" && ./mvnw --batch-mode --quiet -pl provider,sdk -am -Dmaven.test.skip package >&2)
  mv "$work/provider/target/plugin" "$work/examples" "$1/bin"
  mv "$work/sdk/target/kubessa-$released_version.jar" "$1/bin/sdk.jar"
  rm -rf "$work"
}

# The folder of the machine's own Pulumi, if that is as new as the pinned one and has the Java host beside it.
own_pulumi() {
  local program
  program=$(command -v pulumi) && program=$(realpath "$program") && [ -x "${program%/*}/pulumi-language-java" ] &&
    printf '%s\n' "$pulumi_version" "$(PULUMI_SKIP_UPDATE_CHECK=true "$program" version)" | sort -V -C &&
    printf '%s\n' "${program%/*}"
}

# Several parts are installed side by side, since each spends part of its time downloading.
if [ $# -gt 1 ]; then
  installers=()
  for part in "$@"; do
    "${BASH_SOURCE[0]}" "$part" >/dev/null &
    installers+=($!)
  done
  status=0
  for installer in "${installers[@]}"; do wait "$installer" || status=1; done
  [ "$status" = 0 ] || exit 1
fi

path=
for part in "$@"; do
  if [ "$part" = pulumi ] && [ -n "${KUBESSA_OWN_PULUMI:-}" ] && folder=$(own_pulumi); then
    path=${path:+$path:}$folder
    continue
  fi
  case $part in
    kubernetes) install_once "kubernetes-$kubernetes_version" "Kubernetes $kubernetes_version and kustomize" install_kubernetes ;;
    pulumi)
      install_once "hosts-$(fingerprint hosts)" "Pulumi's Java and YAML hosts (a Go build)" install_hosts
      hosts=$installed/bin
      install_once "pulumi-$(fingerprint pulumi)" "the Pulumi CLI (a Go build of several minutes)" install_pulumi
      # Beside the CLI, which warns about hosts that it finds on the PATH.
      [ "$installed/bin/pulumi-language-yaml" -ef "$hosts/pulumi-language-yaml" ] || ln -f "$hosts"/* "$installed/bin"
      ;;
    kwok) install_once "kwok-$(fingerprint kwok)" "kwok (a Go build)" install_kwok ;;
    official) install_once "official-$(fingerprint official)" "the official plugin $official_version (a long Go build)" install_official ;;
    python) install_once "python-3.272.0-4.34.2" "Python with the official SDK" install_python ;;
    helm) install_once "helm-$helm_version" "Helm $helm_version" install_helm ;;
    helm-oldest) install_once "helm-$helm_oldest_version" "Helm $helm_oldest_version" install_helm_oldest ;;
    registry) install_once "crane-0.21.6" "crane, which serves an OCI registry" install_registry ;;
    gradle) install_once "gradle-9.3.1-$(cat "$here"/../../{pom.xml,sdk/pom.xml,examples/gradle/build.gradle} | cksum | cut -d' ' -f1)" "Gradle 9.3.1" install_gradle ;;
    shellcheck) install_once "shellcheck-0.10.0" "shellcheck" install_shellcheck ;;
    released) install_once "released-${released_commit:0:12}" "Kubessa $released_version (a Maven build)" install_released ;;
    *) fail "unknown part '$part'" ;;
  esac
  path=${path:+$path:}$installed/bin
done
printf '%s\n' "$path"
