#!/usr/bin/env bash
# Makes a folder (default: bundle/) that runs oclperf on a host with an OpenCL driver and no OpenCV.
# The host needs a C and a C++ library at least as new as this machine's. A second argument
# names another program of the build to take, such as oclperf_halide.
set -euo pipefail
# shellcheck source=scripts/packages.sh
source "$(dirname "$0")/packages.sh"

bundle=${1:-$root/bundle}
program=${2:-oclperf}
if [[ -n $(ls -A "$bundle" 2>/dev/null) && ! -f $bundle/libexec/oclperf ]]; then
  echo "$bundle is not empty and is no bundle: name another folder." >&2
  exit 2
fi

install_packages "${build_packages[@]}" libblas3 liblapack3
build oclperf
cmake --build "$root/build" --target "$program" >&2

rm -rf "${bundle:?}"/{lib,libexec}
mkdir -p "$bundle"/{lib/reference-blas,libexec}
install -s "$root/build/$program" "$bundle/libexec/oclperf"
install -s "$root/build/liboclperf_tracer.so" "$bundle/libexec/"
"$root/scripts/samples.sh"
cp -r "$root/build/samples" "$bundle/libexec/"
install "$root/scripts/bundle_launcher.sh" "$bundle/oclperf"

# OpenBLAS alone is 35 MB, so the host's BLAS is used. The small reference one travels as a reserve.
reference=$(dpkg -L libblas3 liblapack3 | grep '\.so\.3$' | xargs dirname | paste -sd:)
LD_LIBRARY_PATH=$reference ldd "$root/build/$program" | while read -r name _ path _; do
  case $name in
    linux-vdso* | */ld-linux* | lib[cm].so* | libstdc++* | libgcc_s*) ;;
    libblas* | liblapack* | libgfortran* | libquadmath*) cp -L "$path" "$bundle/lib/reference-blas/$name" ;;
    *) cp -L "$path" "$bundle/lib/$name" ;;
  esac
done

echo "$bundle holds $(du -sm "$bundle" | cut -f1) MB. Copy it anywhere, and run its ./oclperf." >&2
