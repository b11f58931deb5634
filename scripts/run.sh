#!/usr/bin/env bash
# Installs what is missing, builds oclperf and runs it with the given flags.
# With none, it runs a short tour.
set -euo pipefail
# shellcheck source=scripts/packages.sh
source "$(dirname "$0")/packages.sh"

install_packages "${build_packages[@]}"
build oclperf

(($# > 0)) || set -- "${tour[@]}"
# Only the default folder is filled. Without its files the run goes on, and skips their rows.
selection=("$@")
[[ $1 != run ]] || selection=("${@:2}")
lacking=$("$root/build/oclperf" list --missing-samples "${selection[@]}" 2>/dev/null) || true
if [[ $lacking == "$(realpath "$root/build")/samples/"* ]]; then
  "$root/scripts/samples.sh" || true
fi
exec "$root/build/oclperf" "$@"
