#!/usr/bin/env bash
# Installs what is missing, builds oclperf and runs it with the given flags.
# With none, it runs a short tour: four operations, each through OpenCV and through our kernel.
set -euo pipefail
# shellcheck source=scripts/packages.sh
source "$(dirname "$0")/packages.sh"

install_packages "${build_packages[@]}"
build oclperf

if (($# == 0)); then
  set -- --suite quick --size 640x480 --set chroma=corner \
    -f '^(NV12|Bilateral|WarpAffine|WarpPerspective)/.*/(opencv|native)$'
fi
exec "$root/build/oclperf" "$@"
