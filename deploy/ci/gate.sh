#!/bin/sh
# Runs a suite and holds the result against a named baseline. It works in any CI.
#
#   gate.sh BASELINE CONTRACT SUITE [options of `keepbench run`]
#
# It writes comparison.md, comparison.xml (JUnit) and comparison.json, and exits as `keepbench compare` does:
# 0 not worse, 1 worse, 4 inconclusive. KEEPBENCH_STORE names the store that holds the baseline.
set -u

if [ "$#" -lt 3 ]; then
  echo "Usage: gate.sh BASELINE CONTRACT SUITE [options of keepbench run]" >&2
  exit 2
fi
baseline=$1
contract=$2
shift 2

compare() {
  keepbench compare "$baseline" "$candidate" --contract "$contract" "$@"
}

candidate=$(keepbench run "$@" --plan-only) || exit

# The empty plan is enough to find a missing baseline, a bad contract or changed prompts before anything is paid for.
compare >/dev/null
if [ "$?" -eq 2 ]; then exit 2; fi

# Exit 4 means that some draws ended in errors. The comparison counts them, and says if they matter.
keepbench resume "$candidate"
status=$?
if [ "$status" -ne 0 ] && [ "$status" -ne 4 ]; then exit "$status"; fi

compare --markdown >comparison.md
compare --junit >comparison.xml
compare --json >comparison.json
compare
