#!/usr/bin/env bash
# Runs the `sh` blocks of one page in the current folder, among the files that the manual speaks of.
# Leaves their exit codes in the file exit_codes. OCLPERF is the program, and SOURCE the project.
set -euo pipefail
fence='```'
commands=$(sed -n "/^${fence}sh$/,/^$fence$/{/^$fence/!p}" "$1")

mkdir build results
ln -s "$SOURCE/tests/manual/small_oclperf.sh" build/oclperf
ln -s "$SOURCE/examples" examples
PATH=$PWD/build:$PATH
cp "$(dirname "$OCLPERF")/samples/aloeL.jpg" .
cp aloeL.jpg photo.jpg
echo "$OCL_ICD_VENDORS" | tee old.icd >new.icd
echo 'Laplacian/.*/ksize=5' >known.txt
export EXIT_CODES=$PWD/exit_codes
oclperf --out before >/dev/null
rm "$EXIT_CODES"
for folder in after mon tue wed results/{before,after,old,new,night}; do cp -r before "$folder"; done

bash -euxc "$commands"
