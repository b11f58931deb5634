#!/usr/bin/env bash
# Measures how often `compare` is wrong, and how fast it is. docs/compare.md has the figures.
#
#   gate_trials.sh pocl DIR [N]     N comparisons (20) of PoCL with itself, and N with one slow kernel
#   gate_trials.sh scale RESULTS    time and memory, with the rows of RESULTS repeated
#
# Run scripts/test.sh first: it builds the tools. Leave the machine idle meanwhile.
set -euo pipefail
build=$(cd "$(dirname "$0")/../build" && pwd)

# 100 rows through the test driver, of which only MagnitudeSqr's ten have the kernel that it slows.
measure() {
  "$build/oclperf" --driver "$build/tests/libfaulty_driver.so" --budget 2 --out "$1" \
    -f '^(Add|Absdiff|Flip|Transpose|bitwise_not|bitwise_and|ConvertTo|lut|Mul)/.*8UC1/opencv' \
    -f MagnitudeSqr --size "$(seq -s, -f '512x%g' 256 16 400)" >/dev/null 2>&1
}

pocl() {
  local folder=$1 trials=${2:-20} i alarms=0 caught=0 others=0 rows=0 accused
  measure "$folder/0"
  for ((i = 1; i <= trials; ++i)); do
    measure "$folder/$i"
    OCLPERF_TEST_FAULT=slow OCLPERF_TEST_KERNEL=magnitude_sqr measure "$folder/$i-slow"
    "$build/oclperf" compare "$folder/$((i - 1))" "$folder/$i" >/dev/null || ((++alarms))
    accused=$("$build/oclperf" compare "$folder/$i" "$folder/$i-slow" | grep '^regressed') || true
    if grep -q MagnitudeSqr <<<"$accused"; then ((++caught)); fi
    if grep -v MagnitudeSqr <<<"$accused" | grep -q .; then ((++others)); fi
    rows=$((rows + $(grep -c MagnitudeSqr <<<"$accused" || true)))
    echo "after $i trials: $alarms false alarms; the slow kernel caught $caught times," \
      "in $rows of $((10 * i)) rows; another kernel accused $others times"
  done
}

scale() {
  local rows
  scratch=$(mktemp -d)
  trap 'rm -r "$scratch"' EXIT
  for rows in 1000 10000; do
    "$build/oclperf_grow" "$rows" "$1" >"$scratch/old.json"
    cp "$scratch/old.json" "$scratch/new.json"
    /usr/bin/time -f "$rows rows, $(du -m "$scratch/old.json" | cut -f1) MB a file: %e s, %M kB" \
      "$build/oclperf" compare "$scratch"/{old,new}.json --json "$scratch/compare.json" >/dev/null
  done
}

case ${1:-} in
  pocl | scale) "$@" ;;
  *) sed -n '2,7s/^# \?//p' "$0" >&2 && exit 2 ;;
esac
