#!/usr/bin/env bash
# Stands for `oclperf` in the manual's examples: the same command, on a workload that suits a test.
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
"$OCLPERF" "${arguments[@]}"
code=$?
# Exit 1 is the point of a finding's command, and chance in a comparison of two short runs.
[[ $code == 1 && $typed =~ \ (--strict|compare|ab)\  ]] || exit "$code"
