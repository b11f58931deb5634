#!/usr/bin/env bash
# The long trials of the kernel library, in build-library/: 2,000 random calls against OpenCV's CPU
# result, the host's cost of a call, and four threads under ThreadSanitizer.
#
#   scripts/library_trials.sh [draws|cost|threads]..
#
# OPENCV_OPENCL_DEVICE names the device; by default it is a CPU.
set -euo pipefail
# shellcheck source=scripts/packages.sh
source "$(dirname "$0")/packages.sh"

install_packages "${build_packages[@]}" "${test_packages[@]}"
export OPENCV_OPENCL_DEVICE=${OPENCV_OPENCL_DEVICE:-:CPU:}
(($# > 0)) || set -- draws cost threads

for trial in "$@"; do
  build_folder=$root/build-library/plain flags=
  [[ $trial != threads ]] || build_folder=$root/build-library/threads flags='-g -fsanitize=thread'
  build oclperf_library -DOCLPERF_TESTS=ON -DOCLPERF_WERROR=OFF -DCMAKE_CXX_FLAGS="$flags"
  export OCLPERF_CACHE_DIR=$build_folder/cache
  case $trial in
    draws) OCLPERF_CACHE_DIR='' "$build_folder/oclperf_library" draws 0 2000 ;;
    # OpenCV and the driver are not instrumented, so the sanitizer cannot see their locks.
    threads) TSAN_OPTIONS=ignore_noninstrumented_modules=1 "$build_folder/oclperf_library" threads 6000 ;;
    *) "$build_folder/oclperf_library" "$trial" ;;
  esac
done
