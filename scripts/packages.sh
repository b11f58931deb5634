# shellcheck shell=bash
# The Debian and Ubuntu packages that oclperf needs, and how the other scripts get them and build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034 # the scripts that source this file use it
build_packages=(
  g++ cmake ninja-build ccache pkgconf
  libopencv-dev ocl-icd-opencl-dev opencl-clhpp-headers
  libcli11-dev libfmt-dev nlohmann-json3-dev libstb-dev libxxhash-dev libcsv-dev
  libsimdjson-dev libpugixml-dev libboost-math-dev libmuparser-dev libpcre2-dev libjs-chart.js
  libdw-dev libxlsxwriter-dev libutfcpp-dev
  pocl-opencl-icd libopenblas0-pthread
)

# shellcheck disable=SC2034
test_packages=(
  libgtest-dev libgmock-dev librapidcheck-dev libblas3 liblapack3 time procps
  git file dpkg-dev shellcheck mypy python3-opencv python3-openpyxl bsdutils
)

# Debian 13 has no Oclgrind, and Ubuntu's Chromium is a snap. Other versions of LLVM format the code
# otherwise. What needs one of these is skipped on a release that lacks it.
# shellcheck disable=SC2034
optional_test_packages=(oclgrind chromium clang-format-14 clang-tidy-14)

# The flags of the short tour: four operations, each through OpenCV and through our kernel.
# shellcheck disable=SC2034
tour=(--suite quick --size 640x480 --set chroma=corner
  -f '^(NV12|Bilateral|WarpAffine|WarpPerspective)/.*/(opencv|native)$')

# Runs a command as root if this user can; fails at once if not.
as_root() {
  if ((EUID == 0)); then
    "$@"
  elif command -v sudo >/dev/null && { [[ -t 0 ]] || sudo -n true 2>/dev/null; }; then
    sudo "$@"
  else
    return 1
  fi
}

# Installs those of the given packages that are missing. Without apt or root it lists them.
install_packages() {
  local package missing=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0

  if ! command -v apt-get >/dev/null; then
    echo "There is no apt here. oclperf needs these packages, by their Debian names:"
    printf '  %s\n' "${missing[@]}"
    echo "With their like installed, build it by: cmake -S . -B build && cmake --build build"
    exit 3
  fi
  if ! as_root true; then
    echo "Packages are missing, and installing them needs root. Have this run, then try again:"
    echo "  apt-get install --no-install-recommends ${missing[*]}"
    exit 3
  fi
  echo "Installing ${missing[*]}"
  as_root apt-get update -qq || echo "Some package lists could not be updated; trying the rest."
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" || exit 3
} >&2

# Prints those of the given packages that this release offers, and names the others.
offered() {
  local package
  for package in "$@"; do
    if LC_ALL=C apt-cache policy "$package" | grep 'Candidate: [0-9]' >/dev/null; then
      echo "$package"
    else
      echo "This system offers no $package, so the checks that need it are skipped." >&2
    fi
  done
}

# Builds one target in build/, or in $build_folder. Further arguments go to CMake's configure step.
build() {
  local target=$1 folder=${build_folder:-$root/build}
  shift
  if [[ ! -f $folder/CMakeCache.txt ]]; then
    set -- -G Ninja "$@"
  fi
  if (($# > 0)); then
    cmake -S "$root" -B "$folder" --log-level=WARNING "$@" >/dev/null
  fi
  cmake --build "$folder" --parallel "$(nproc)" --target "$target"
} >&2
