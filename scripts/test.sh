#!/usr/bin/env bash
# Installs what is missing, builds with warnings as errors, lints, and runs the tests.
# Arguments go to ctest: `scripts/test.sh -R Warp` runs the tests with Warp in their name.
set -euo pipefail
# shellcheck source=scripts/packages.sh
source "$(dirname "$0")/packages.sh"

install_packages "${build_packages[@]}" "${test_packages[@]}"
mapfile -t further < <(offered "${optional_test_packages[@]}")
install_packages "${further[@]}"
build all -DOCLPERF_TESTS=ON -DOCLPERF_WERROR=ON
build lint
"$root/scripts/samples.sh"
ctest --test-dir "$root/build" --output-on-failure --no-tests=error --parallel "$(nproc)" "$@"
