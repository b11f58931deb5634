#!/usr/bin/env bash
# Stands for `oclperf` in the manual's examples: the same command, on a workload that suits a test.
# It notes each exit code in the file EXIT_CODES, for the test to judge.
command=run
[[ $1 == -* ]] || command=$1
typed=" $* " arguments=("$@")
if [[ $command =~ ^(run|ab|tune)$ && $typed != *' --strict '* ]]; then
  for i in "${!arguments[@]}"; do
    [[ ${arguments[i]} != --size ]] || arguments[i + 1]=64x48
  done
  arguments+=(--size 64x48 --rounds 2 -i 2 --exclude '32F|8UC4|Bilateral.*(8UC3|d=15|exp_|lut)|cubic|nearest')
  [[ $typed =~ \ (-f|--kernel)\  ]] || arguments+=(-f 'Transpose|Flip')
  [[ $command != tune ]] || arguments+=(--seconds 0)
fi
# Two short runs differ by chance, and no example is about that.
[[ $command != ab && $command != compare ]] || arguments+=(--threshold 10000)
"$OCLPERF" "${arguments[@]}"
echo "$command=$?" >>"$EXIT_CODES"
