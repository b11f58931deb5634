#!/usr/bin/env bash
# Runs the tests under AddressSanitizer and UBSan, in build-sanitized/. Arguments go to ctest.
set -euo pipefail
# shellcheck source=scripts/packages.sh
source "$(dirname "$0")/packages.sh"

install_packages "${build_packages[@]}" "${test_packages[@]}"
build_folder=$root/build-sanitized
build oclperf_tests -DOCLPERF_TESTS=ON -DOCLPERF_WERROR=OFF -DCMAKE_BUILD_TYPE=Sanitized \
  -DCMAKE_CXX_FLAGS='-O1 -fsanitize=address,undefined -fno-sanitize-recover=all'
"$root/scripts/samples.sh"
ln -sfn ../build/samples "$build_folder/samples"
# Drivers never free what their compilers hold.
ASAN_OPTIONS=detect_leaks=0 ctest --test-dir "$build_folder" --output-on-failure --parallel "$(nproc)" "$@"
