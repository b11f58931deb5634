#!/usr/bin/env bash
# Runs oclperf as a Slurm job array of N shards, and then merges them into OUT/merged.
#
#   scripts/slurm.sh N OUT [FLAGS for oclperf..]
#
# OUT and the program must be on a file system that the nodes share. OCLPERF names the program.
# sbatch reads its own variables, such as SBATCH_PARTITION and SBATCH_GRES=gpu:1. The same command
# again finishes whatever was stopped. It prints the id of the merging job.
set -euo pipefail
if (($# < 2)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
  sed -n '2,8s/^# \?//p' "$0" >&2
  exit 2
fi
count=$1 out=$(realpath -m -- "$2")
shift 2
program=$(realpath "$(command -v "${OCLPERF:-$(dirname "$0")/../build/oclperf}")")
"$program" list --shard "1/$count" "$@" >/dev/null # a mistake shows now, not in the queue
mkdir -p "$out"
logs=${out//%/%%}

# A node of its own, since a neighbour would disturb the times. The scripts take everything as
# arguments, so that no flag is read by a shell twice.
shards=$(sbatch --parsable --job-name oclperf --array "1-$count" --exclusive --requeue \
  --open-mode append --output "$logs/shard-%a.log" /dev/stdin "$program" "$out" "$count" "$@" <<'EOS'
#!/bin/sh
program=$1 out=$2 count=$3 number=$SLURM_ARRAY_TASK_ID
shift 3
exec "$program" run "$@" --shard "$number/$count" --out "$out/shard-$number" --resume
EOS
)
sbatch --parsable --job-name oclperf-merge --dependency "afterany:${shards%%;*}" \
  --output "$logs/merge.log" /dev/stdin "$program" "$out" <<'EOS'
#!/bin/sh
exec "$1" merge "$2"/shard-*/ --out "$2/merged"
EOS
