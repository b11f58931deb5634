#!/usr/bin/env bash
# Stands for `oclperf` in the manual's examples: the same command, on a workload that suits a test.
command=run
[[ $1 == -* ]] || command=$1
smaller=()
if [[ $command =~ ^(run|ab|tune)$ && " $* " != *' --strict '* ]]; then
  smaller=(--size 64x48 --rounds 2 -i 2)
  [[ " $* " =~ \ (-f|--kernel)\  ]] || smaller+=(-f 'Transpose.*8UC')
  [[ $command != tune ]] || smaller+=(--seconds 0)
  [[ $command != tune && " $* " != *' --tuned '* ]] || smaller+=(--exclude '32F|8UC4')
fi
"$OCLPERF" "$@" "${smaller[@]}"
code=$?
# Exit 1 is the point of a finding's command, and chance in a comparison of two short runs.
[[ $code == 1 && " $* " =~ \ (--strict|compare|ab)\  ]] || exit "$code"
