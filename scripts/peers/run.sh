#!/usr/bin/env bash
# Times our kernels, OpenCV's and NVIDIA's NPP at 4000x4000, warm and cold, into the folder OUT.
#
#   scripts/peers/run.sh OCLPERF OUT [FLAGS for oclperf..]
#
# It needs the CUDA toolkit's nvcc and NPP. table.py then makes the table and the chart of OUT.
set -euo pipefail
if (($# < 2)); then
  sed -n '2,6s/^# \?//p' "$0" >&2
  exit 2
fi
program=$1 out=$2
shift 2
mkdir -p "$out"

nvcc -std=c++20 -O2 -o "$out/npp" "$(dirname "$0")/npp.cpp" \
  -lnppc -lnppicc -lnppidei -lnppif -lnppig -lnppim -lnppist
"$out/npp" >"$out/npp.csv"
rm "$out/npp"

# Every case that has both our kernel and OpenCV's. OpenCV's defects do not stop the run.
with() { "$program" list --suite full -f "/$1\$" | cut -d/ -f1 | sort -u; }
cases=$(comm -12 <(with native) <(with opencv) | paste -sd'|')
rows=(-f "^($cases)/.*/(native|opencv)\$" --size 4000x4000 "$@")
"$program" "${rows[@]}" --out "$out/warm" >"$out/warm.txt"
"$program" "${rows[@]}" --cold --out "$out/cold" >"$out/cold.txt"
