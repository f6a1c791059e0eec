#!/bin/bash
# Fills one planned run, one shard for each task of the array:
#
#   export KEEPBENCH_STORE=s3://bench/runs
#   run=$(keepbench run simulations --model openai/NAME --draws 250 --plan-only)
#   sbatch --array=1-8 shards.sbatch "$run" --concurrency 4
#
# Flags after the run go to `keepbench resume`. The store and the keys come from the environment, which sbatch
# passes on. Set KEEPBENCH to the command's path if it is not on PATH. To finish a run, submit it again.
#
#SBATCH --job-name=keepbench
#SBATCH --array=1-4
#SBATCH --cpus-per-task=2
#SBATCH --mem=4G
#SBATCH --time=12:00:00
#SBATCH --output=keepbench-%A-%a.log
#SBATCH --open-mode=append
#SBATCH --requeue
#SBATCH --signal=B:TERM@60

set -euo pipefail

run=${1:?Give the id of the run: sbatch shards.sbatch RUN}
shift

# Set SHARDS to submit only some shards again: SHARDS=8 sbatch --array=3,5 shards.sbatch RUN
if [[ -z ${SHARDS:-} ]]; then
  SHARDS=${SLURM_ARRAY_TASK_COUNT:?Submit this script with sbatch}
  if ((SLURM_ARRAY_TASK_MIN != 1 || SLURM_ARRAY_TASK_MAX != SHARDS)); then
    echo "Use --array=1-N, or set SHARDS to the whole number of shards." >&2
    exit 2
  fi
fi

# `exec`, so that the signal before the time limit reaches keepbench.
exec "${KEEPBENCH:-keepbench}" resume "$run" --shard "$SLURM_ARRAY_TASK_ID/$SHARDS" "$@"
