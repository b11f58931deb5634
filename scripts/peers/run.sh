#!/usr/bin/env bash
# Times our kernels, OpenCV's and NVIDIA's NPP at 4000x4000, warm and cold, into the folder OUT.
#
#   scripts/peers/run.sh OCLPERF OUT [FLAGS for oclperf..]
#   scripts/peers/run.sh --npp-only OUT
#
# It needs the CUDA toolkit's nvcc and NPP. table.py then makes the table and the chart of OUT.
set -euo pipefail
if (($# < 2)); then
  sed -n '2,7s/^# \?//p' "$0" >&2
  exit 2
fi
program=$1 out=$2
shift 2
mkdir -p "$out"

here=$(dirname "$0")
nvcc -std=c++20 -O2 -arch=native -o "$out/npp" "$here/npp.cpp" "$here/npp_kernels.cu" \
  -lnppc -lnppicc -lnppidei -lnppif -lnppig -lnppim -lnppist -lnppisu
"$out/npp" "$out"
rm "$out/npp"
if [[ $program == --npp-only ]]; then exit; fi

# Every case that has both our kernel and OpenCV's. OpenCV's defects do not stop the run.
with() { "$program" list --suite full -f "/$1\$" | cut -d/ -f1 | sort -u; }
cases=$(comm -12 <(with native) <(with opencv) | paste -sd'|')
rows=(-f "^($cases)/.*/(native|opencv)\$" --size 4000x4000 "$@")
"$program" "${rows[@]}" --out "$out/warm" >"$out/warm.txt"
"$program" "${rows[@]}" --cold --out "$out/cold" >"$out/cold.txt"
