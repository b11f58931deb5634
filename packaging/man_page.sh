#!/usr/bin/env bash
# Prints the man page: oclperf.1.in, with each command's flags from the program's own help.
set -euo pipefail
program=$1

commands() {
  local command run_flags
  run_flags=$("$program" run --help | grep '^  *-')
  for command in $("$program" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]\+\) .*/\1/p'); do
    printf '.SS %s\n' "$command"
    "$program" "$command" --help | if [[ $command =~ ^(list|ab|tune)$ ]]; then grep -vxF "$run_flags"; else cat; fi |
      sed -E -e '/^(Usage:|[A-Za-z]+:$|$|  -h,)/d' -e 's/\\/\\e/g; s/-/\\-/g' \
        -e 's/^  ([^ ].*[^ ])  +([^ ].*)/.TP\n.B \1\n\2/; t' -e 's/^  ([^ ].*)/.TP\n.B \1/; s/^ +//'
  done
}

sed -e "s/@VERSION@/$("$program" --version)/" -e '/@COMMANDS@/{r /dev/stdin' -e 'd}' \
  "$(dirname "$0")/oclperf.1.in" <<<"$(commands)"
