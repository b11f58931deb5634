#!/usr/bin/env bash
# Times our kernels, OpenCV's and NVIDIA's NPP on workloads.txt, into a folder of OUT for each size.
#
#   scripts/peers/run.sh OCLPERF OUT [FLAGS for oclperf..]
#   scripts/peers/run.sh --npp-only OUT
#
# It needs the CUDA toolkit's nvcc and NPP. table.py then makes the tables and the chart of OUT.
set -euo pipefail
if (($# < 2)); then
  sed -n '2,7s/^# \?//p' "$0" >&2
  exit 2
fi
program=$1 out=$2
shift 2
flags=("$@")
sizes=(4000x4000 1920x1080 640x480)
mkdir -p "${sizes[@]/#/$out/}"

here=$(dirname "$0")
nvcc -std=c++20 -O2 -arch=native -o "$out/npp" "$here/npp.cpp" "$here/npp_kernels.cu" \
  -lnppc -lnppicc -lnppidei -lnppif -lnppig -lnppim -lnppist -lnppisu
for size in "${sizes[@]}"; do "$out/npp" "$out/$size" "$size"; done
rm "$out/npp"
if [[ $program == --npp-only ]]; then exit; fi

# measure SIZE NAME GROUPS IMPLS [FLAG..]. OpenCV's known defects do not stop the run.
measure() {
  local workloads
  workloads=$(sed -nE "s/^($3) //p" "$here/workloads.txt" | paste -sd'|')
  "$program" -f "^($workloads)/($4)\$" --size "$1" --out "$out/$1/$2" "${@:5}" "${flags[@]}" >"$out/$1/$2.txt"
}
measure "${sizes[0]}" warm 'mean|apart' 'native|opencv'
for size in "${sizes[@]:1}"; do measure "$size" warm mean 'native|opencv'; done
measure "${sizes[0]}" cold 'mean|apart' native --cold
