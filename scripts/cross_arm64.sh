#!/usr/bin/env bash
# Cross-builds oclperf for arm64 against Debian 12's packages, and runs it under QEMU on PoCL:
#   scripts/cross_arm64.sh /var/tmp/arm64 --verify -f Blur --size 64x48
# Without flags it runs the tour of run.sh. It needs root, and Linux 6.7, which lets it register
# QEMU for its own processes alone.
set -euo pipefail
# shellcheck source=scripts/packages.sh
source "$(dirname "$0")/packages.sh"

if (($# < 1)); then
  echo "usage: $0 FOLDER [FLAG..]" >&2
  exit 2
fi
sysroot=$(realpath -m "$1")
shift
(($# > 0)) || set -- "${tour[@]}" --timeout 1200

install_packages "${build_packages[@]}" g++-aarch64-linux-gnu qemu-user-static mmdebstrap
libraries=/usr/lib/aarch64-linux-gnu
if [[ ! -d $sysroot/oclperf ]]; then
  # PoCL links each kernel with the system's linker, so the compiler comes too.
  wanted=$(printf '%s\n' "${build_packages[@]}" util-linux dash | grep -v 'cmake\|ninja\|ccache' | paste -sd,)
  mmdebstrap --variant=extract --architectures=arm64 --include="$wanted" bookworm "$sysroot"
  # No package's scripts have run, and they would choose the BLAS.
  ln -s "$sysroot$libraries"/openblas-pthread/*.so.[03] -rt "$sysroot$libraries"
  mkdir -p "$sysroot"/{oclperf,proc,sys,dev,tmp}
fi

build_folder=$sysroot/oclperf PKG_CONFIG_SYSROOT_DIR=$sysroot \
  PKG_CONFIG_LIBDIR=$sysroot$libraries/pkgconfig:$sysroot/usr/share/pkgconfig \
  build oclperf -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DOCLPERF_WERROR=ON \
  -DCMAKE_{C_COMPILER=aarch64-linux-gnu-gcc,CXX_COMPILER=aarch64-linux-gnu-g++} \
  -DCMAKE_SYSROOT="$sysroot" -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER

# shellcheck disable=SC2016 # the inner shell expands them
exec unshare --map-root-user --mount bash -ec '
  mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
  cat /usr/lib/binfmt.d/qemu-aarch64.conf >/proc/sys/fs/binfmt_misc/register
  for part in proc sys dev; do mount --rbind "/$part" "$0/$part"; done
  HOME=/tmp exec chroot "$0" /oclperf/oclperf "$@"
' "$sysroot" "$@"
