#!/usr/bin/env bash
# Usage: run.sh BUILD_DIR SECONDS [TARGET...]. Runs the fuzz targets in turn; `./dev fuzz` builds them first.
set -euo pipefail
readonly build=$1 seconds=$2 inputs=${BASH_SOURCE[0]%/*}/inputs
shift 2
(($#)) || set -- "$inputs"/*

export ASAN_OPTIONS=allow_addr2line=1
status=0
for target in "${@##*/}"; do
  work=$build/corpus/$target
  mkdir -p "$work"
  if RUNDOWN_FUZZ_TARGET=$target "$build/bin/fuzzer" -max_total_time="$seconds" -max_len=8192 -timeout=20 \
    -artifact_prefix="$work-" "$work" "$inputs/$target" 2>"$work.log"; then
    echo "$target: $(tail -n 1 "$work.log")"
  else
    grep -v '^#[0-9]' "$work.log" | tail -n 60
    echo "$target: FAILED. Once it is fixed, keep the input in $inputs/$target."
    status=1
  fi
done
exit $status
