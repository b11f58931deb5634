#!/bin/sh
# Runs the bundled oclperf with the libraries that came with it.
here=$(dirname "$(readlink -f "$0")")
export OCLPERF_HOST_LIBRARY_PATH="$LD_LIBRARY_PATH" # for a program under `trace`
export LD_LIBRARY_PATH="$here/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
if ldd "$here/libexec/oclperf" | grep -q 'not found'; then
  LD_LIBRARY_PATH="$LD_LIBRARY_PATH:$here/lib/reference-blas"
fi
exec "$here/libexec/oclperf" "$@"
