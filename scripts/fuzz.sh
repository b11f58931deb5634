#!/usr/bin/env bash
# Fuzzes readers with libFuzzer, AddressSanitizer and UBSan, each for ten minutes of processor time.
#
#   scripts/fuzz.sh [READER..]    results journal csv xml gbench values manifest; by default all
#
# A finding is left in build-fuzz/READER/, beside the log.
set -euo pipefail
# shellcheck source=scripts/packages.sh
source "$(dirname "$0")/packages.sh"
(($# > 0)) || set -- results journal csv xml gbench values manifest

install_packages "${build_packages[@]}" clang libclang-rt-dev
build oclperf
build_folder=$root/build-fuzz
build oclperf_fuzz -DCMAKE_CXX_COMPILER=clang++ -DOCLPERF_FUZZ=ON -DCMAKE_BUILD_TYPE=Fuzz \
  -DCMAKE_CXX_FLAGS='-O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'

cd "$build_folder"
[[ -d seed ]] || "$root/build/oclperf" -f Blur --size 8x8 --type 8UC1 --rounds 2 -i 2 --out seed >/dev/null
mkdir -p {results,journal,csv,xml,gbench,values,manifest}/corpus
cp seed/results.json results/corpus/
cp seed/journal.jsonl journal/corpus/
cp seed/results.csv csv/corpus/
"$root/build/oclperf" report seed --format gbench | tail -c +2 >gbench/corpus/seed
printf 'NAME;DESCRIPTION;ACCURACY;CPU (ms);GPU (ms)\nBlur;"8x8; CV_8UC1";Pass;1,5;2\n;9x9; CV_8UC4;Fail;1;2\n' >csv/corpus/classic
echo 'testsuites cv_version="4"><testsuite><testcase classname="OCL_A" name="b/0" value_param="(1)" median="5" frequency="9"/>' \
  '<testcase name="c"><properties><property name="median" value="1"/></properties><failure message="x"/></testcase>' \
  '</testsuite></testsuites>' >xml/corpus/seed
printf '1/2\nsize=8x8,3 X 4\ntype=CV_8UC3,32f\nksize=+3,5.0\nsigma=1e-3\nborder=REFLECT_101' >values/corpus/seed
echo '{"case": "Blur", "impl": "mine", "set": {"type": ["8UC1"], "ksize": 3}, "source": "a.cl", "kernel": "k",' \
  '"options": "-DT={T} -DB={border} {{}}", "args": ["input0", "weights", "int2:width, input0_offset", "half:weights_1",' \
  '"local:T*4"], "global": ["ceil(width/2)", 4], "local": ["T", 1], "tune": {"T": [8, 16]}, "tolerance": 1.5,' \
  '"requires": "mod(width, 4) == 0 && sigma < 2", "version": 1}' >manifest/corpus/seed

# The limit on processor time sends SIGXCPU, which is how a run without a finding ends.
fuzz() {
  local status=0
  (cd "$1" && ulimit -S -t 600 -c 0 && OCLPERF_READER=$1 exec ../oclperf_fuzz -max_len=16384 -timeout=300 corpus) >"$1/log" 2>&1 || status=$?
  if [[ $(kill -l "$status") != XCPU ]]; then
    echo "$1: a finding; see $PWD/$1/log"
    return 1
  fi
  echo "$1: no finding in over $(grep -o '^#[0-9]*' "$1/log" | tail -1 | tr -d '#') inputs"
}
export -f fuzz
printf '%s\n' "$@" | xargs -P "$(nproc)" -I{} bash -c 'fuzz {} 2>/dev/null'
