#!/usr/bin/env bash
# Gets the sample data into a folder (default: build/samples): five pictures from the distribution's
# opencv-doc package and a cascade from opencv-data. It installs nothing, so it needs no root.
# Installed as oclperf-samples, its default is the user's cache.
set -euo pipefail

folder=$(dirname "$0")/../build/samples
[[ ${0##*/} == samples.sh ]] || folder=${XDG_CACHE_HOME:-$HOME/.cache}/oclperf/samples
folder=${1:-$folder}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$folder"

# Copies those of the named files that are missing out of a package, installed or not.
fetch() {
  local package=$1 name found missing=()
  shift
  for name in "$@"; do
    [[ -f $folder/$name ]] && continue
    found=$(dpkg -L "$package" 2>/dev/null | grep -m1 "/\(data\|haarcascades\)/$name$") || true
    if [[ -f $found ]]; then cp "$found" "$folder/"; else missing+=("$name"); fi
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Downloading $package for ${missing[*]}"
  if ! (cd "$scratch" && apt-get download -qq -o APT::Sandbox::User="$(id -un)" "$package"); then
    echo "$package cannot be downloaded. Run apt-get update and try again, or copy these from"
    echo "OpenCV's source (samples/data and data/haarcascades) to $folder: ${missing[*]}"
    exit 3
  fi
  dpkg-deb --fsys-tarfile "$scratch/$package"_*.deb |
    tar -x -C "$scratch" --transform 's|.*/||' --wildcards "${missing[@]/#/*/}"
  mv "${missing[@]/#/$scratch/}" "$folder/"
} >&2

fetch opencv-doc aloeL.jpg aloeR.jpg basketball1.png rubberwhale1.png rubberwhale2.png
fetch opencv-data haarcascade_frontalface_alt.xml
