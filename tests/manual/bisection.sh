#!/usr/bin/env bash
# Runs the bisection of docs/gating.md over eight versions of a driver. Version 4 does not build, and
# from version 6 on the kernel stalls. OCLPERF is the program, and DRIVER the test driver.
set -euo pipefail
mkdir bin driver
printf '#!/bin/sh\nexec "%s" "$@" --size 64x48 --type 8UC1 -i 3 --threshold 1000\n' "$OCLPERF" >bin/oclperf
chmod +x bin/oclperf
export PATH=$PWD/bin:$PATH GIT_CONFIG_GLOBAL=$PWD/gitconfig
git config --global user.name tests
git config --global user.email tests@invalid

cd driver
git init --quiet --initial-branch main
# Each version is the test driver, with its fault built in.
printf '#!/bin/sh\ncc -shared -fPIC -o driver.so driver.c -Wl,--no-as-needed "%s"\n' "$DRIVER" >build.sh
chmod +x build.sh
for version in 1 2 3 4 5 6 7 8; do
  fault=none
  ((version < 6)) || fault=stall
  cat >driver.c <<END
#include <stdlib.h>
__attribute__((constructor)) static void version_$version(void) {
  setenv("OCLPERF_TEST_KERNEL", "transpose", 1);
  setenv("OCLPERF_TEST_FAULT", "$fault", 1);
}
END
  ((version != 4)) || echo '#error' >>driver.c
  git add build.sh driver.c
  git commit --quiet --message "version $version"
  ((version > 1)) || git tag v1.0
done

fence='```'
bash -euc "$(sed -n "/^${fence}shell$/,/^$fence$/{/^$fence/!p}" "$SOURCE/docs/gating.md")"
