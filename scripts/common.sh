# shellcheck shell=bash disable=SC2034
# What the scripts share: the Debian packages, installing them, and building. All talk goes to standard error.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# What is slow to download or work out again, and does not belong to one checkout. It is safe to delete.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/tilescope

build_packages=(g++ cmake ninja-build ccache pkg-config git ca-certificates libsdl2-dev python3-glad python3-pkg-resources
  libgl1 libegl1 libgl1-mesa-dri nlohmann-json3-dev libpugixml-dev zlib1g-dev libzstd-dev libpng-dev libgif-dev
  libcli11-dev libfmt-dev libutfcpp-dev rapidjson-dev libwebp-dev libluajit-5.1-dev libfontconfig-dev
  fonts-inter fonts-jetbrains-mono fonts-font-awesome)
test_packages=(libgtest-dev libgmock-dev catch2 doctest-dev xvfb xauth xdotool tiled luajit python3 make
  mono-mcs mono-runtime libmono-system-runtime-serialization4.0-cil godot3-server python3-pygame libbox2d-dev
  fonts-wqy-microhei love python3-pytest nodejs locales)
bench_packages=(libbenchmark-dev libbox2d-dev xvfb xauth)
clang_packages=(clang libclang-rt-14-dev)

say() { printf '%s\n' "$*" >&2; }

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }
refresh_package_lists() { as_root apt-get update -qq >&2; }

# Two scripts may run at once, and only one may install or configure.
in_turn() {
  if command -v flock >/dev/null; then
    (flock 9 && "$@" 9<&-) 9<"$root/scripts"
  else
    "$@"
  fi
}

install_packages() { in_turn install_missing_packages "$@"; }

install_missing_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    say "This is not Debian, so nothing is installed for you. If the build fails, install your system's form of: $*"
    return
  fi
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  say "Installing with apt-get: ${missing[*]}"
  if ((EUID != 0)) && ! command -v sudo >/dev/null; then
    say "There is no sudo. As root, run: apt-get install ${missing[*]}"
    exit 2
  fi
  refresh_package_lists
  # One name that this release lacks would make apt-get refuse them all.
  local offered=()
  for package in "${missing[@]}"; do
    if [[ $(LC_ALL=C apt-cache policy "$package") =~ Candidate:\ [0-9] ]]; then
      offered+=("$package")
    else
      say "This system has no package $package, so it is left out. If a later step fails, install that in another way."
    fi
  done
  ((${#offered[@]} > 0)) || return 0
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${offered[@]}" >&2
}

# make_testing_root FOLDER [DEBOOTSTRAP OPTION]...
# Installs the least of Debian testing there, unless that is done. A run that broke off leaves the folder `debootstrap`.
make_testing_root() {
  install_packages debootstrap
  mkdir -p "$1"
  [[ -x $1/usr/bin/apt-get && ! -d $1/debootstrap ]] || as_root debootstrap --variant=minbase "${@:2}" testing "$1" >&2
}

# Phaser, ESLint and Playwright. Some builds of Node bring their own npm, with which Debian's conflicts.
install_node_modules() {
  command -v npm >/dev/null || install_packages npm
  [[ $root/tests/node_modules -nt $root/tests/package-lock.json ]] || npm ci --prefix "$root/tests" >&2
}

# configure FOLDER [CMAKE OPTION]...
configure() {
  local folder=$root/$1 options=()
  shift
  if [[ ! -f $folder/CMakeCache.txt ]]; then
    options+=(-G Ninja)
    # The first start should come soon. Packages and benchmarks turn this off, and then it stays off.
    [[ $folder != "$root/build" ]] || options+=(-DTILESCOPE_QUICK=ON)
  fi
  [[ -z ${TILESCOPE_SITE:-} ]] || options+=("-DTILESCOPE_SITE=$TILESCOPE_SITE")
  in_turn cmake -S "$root" -B "$folder" --log-level=WARNING "${options[@]}" "$@" >&2
}

# Clang's precompiled headers hold the checkout's path, so with them no other checkout could use what ccache keeps.
with_clang=(-DTILESCOPE_PRECOMPILE=OFF)

cores=$(getconf _NPROCESSORS_ONLN)

# build FOLDER [TARGET]
build() { cmake --build "$root/$1" --parallel "$cores" ${2:+--target "$2"} >&2; }

ctest_options=(--parallel "$cores" --output-on-failure --no-tests=error --timeout 600)

# run_tests FOLDER [CTEST OPTION]...
run_tests() {
  local folder=$root/$1
  shift
  ctest --test-dir "$folder" "${ctest_options[@]}" "$@"
}

# Clang 14's sanitizers cannot start under the address randomisation of newer kernels.
fixed_addresses() { setarch "$(uname -m)" -R "$@"; }
