# shellcheck shell=bash
# Completion for oclperf. Commands, flags and cases come from the program, so they never go stale.

_oclperf() {
  local program=$1 typed=$2 previous=$3 command=run words=''
  [[ $COMP_CWORD == 1 || ${COMP_WORDS[1]} == -* ]] || command=${COMP_WORDS[1]}
  if [[ $typed == -* ]]; then
    words=$("$program" "$command" --help 2>/dev/null | grep -oE '^  [^ ]+' | grep -oE -- '--[a-z_-]+')
  elif ((COMP_CWORD == 1)); then
    words=$("$program" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]\+\) .*/\1/p')
  else
    case $previous in
      -f | --filter | --exclude | describe) words=$("$program" list | cut -d/ -f1 | uniq) ;;
      --suite) words='quick full edge' ;;
      --format) words=$("$program" "$command" --help | sed -n 's/^ *--format NAME *\(.*\) (.*/\1/p' | sed 's/,\| or / /g') ;;
      --phase) words=$("$program" compare --phase '?' old new 2>&1 | sed 's/.* none of //; s/,//g') ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}

complete -o default -F _oclperf oclperf
