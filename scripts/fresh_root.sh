#!/usr/bin/env bash
# Runs a command on the committed tree in a minimal root of a Debian or Ubuntu release:
#   scripts/fresh_root.sh trixie /var/tmp/trixie scripts/test.sh
# The root is made at the first call and kept. It needs root. Further flags of debootstrap, such as
# --keyring=FILE for Ubuntu, go in DEBOOTSTRAP_FLAGS.
set -euo pipefail
# shellcheck source=scripts/packages.sh
source "$(dirname "$0")/packages.sh"

if (($# < 3)); then
  echo "usage: $0 RELEASE FOLDER COMMAND.." >&2
  exit 2
fi
release=$1
folder=$(realpath -m "$2")
shift 2

if [[ ! -d $folder/oclperf ]]; then
  install_packages debootstrap zstd git
  read -ra flags <<<"${DEBOOTSTRAP_FLAGS:-}"
  # An Ubuntu release that is newer than debootstrap takes the script that they all share.
  script=()
  [[ -e /usr/share/debootstrap/scripts/$release ]] || script=("" gutsy)
  debootstrap --variant=minbase "${flags[@]}" "$release" "$folder" "${script[@]}" >&2
  # An installed Ubuntu has universe, which holds OpenCV; debootstrap leaves it out.
  sed -i '/ubuntu/s/main$/main universe/' "$folder/etc/apt/sources.list"
  mkdir "$folder/oclperf"
fi
git -C "$root" archive HEAD | tar -x -C "$folder/oclperf"

# shellcheck disable=SC2016 # the inner shell expands them
exec unshare --mount bash -ec '
  for part in proc sys dev; do mount --rbind "/$part" "$0/$part"; done
  exec chroot "$0" env -i -C /oclperf HOME=/root PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 "$@"
' "$folder" "$@"
