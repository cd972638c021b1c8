# shellcheck shell=bash
# Set-up that run.sh, test.sh and install.sh share. It keeps to bash 3.2 and BSD tools, and talks on stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/truesize
launcher=$root/target/truesize/bin/truesize
stamp=$root/target/built
# shellcheck source=src/main/dist/lib/find-jdk.sh
. "$root/src/main/dist/lib/find-jdk.sh"

say() { echo "truesize set-up: $*" >&2; }
give_up() {
    say "$*"
    exit 3
}
have() { command -v "$1" >/dev/null 2>&1; }
on_mac() { [ "$(uname -s)" = Darwin ]; }

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

package_installed() { [ "$(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]; }

apt_updated=
apt_update() {
    [ -n "$apt_updated" ] || as_root apt-get update -qq >&2 || say "apt-get update failed; trying the lists at hand"
    apt_updated=yes
}

# Installs those of the named Debian packages that are missing.
apt_install() {
    local package missing=
    for package in "$@"; do
        package_installed "$package" || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    say "installing$missing"
    apt_update
    # shellcheck disable=SC2086 # a list of package names
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >&2 </dev/null ||
        give_up "could not install. As root, run: apt-get install$missing"
}

apt_offers() {
    apt_update
    apt-cache show "$1" >/dev/null 2>&1
}

# Installs conda-forge packages into a folder of the cache, unless the named file is there already.
conda_install() {
    local folder=$cache/$1 proof=$2
    shift 2
    [ ! -e "$folder/$proof" ] || return 0
    have micromamba || return 1
    say "installing $* from conda-forge into $folder"
    micromamba create -y -q -p "$folder" -c conda-forge "$@" >&2 </dev/null
}

# The major version of the system's gcc, which Debian's cross packages are named after.
gcc_major() { gcc -dumpversion | cut -d. -f1; }

# The Debian architecture, of arm64 and amd64, that this machine is not.
other_architecture() {
    if [ "$(dpkg --print-architecture)" = arm64 ]; then echo amd64; else echo arm64; fi
}

install_cross_libc() { apt_install "libc6-dev-$1-cross" "libgcc-$(gcc_major)-dev-$1-cross"; }

# The version of the newest clang package that is installed, which is the one that truesize takes.
installed_clang() {
    local version
    for version in 24 23 22 21 20 19 18 17 16; do
        package_installed "clang-$version" && echo "$version" && return
    done
    return 1
}

install_clang() {
    local version
    if version=$(installed_clang); then
        apt_install "libclang1-$version" "lld-$version"
        return
    fi
    for version in 19 20 21 22 18 17 16; do
        if apt_offers "clang-$version"; then
            apt_install "clang-$version" "libclang1-$version" "lld-$version"
            return
        fi
    done
    give_up "this system's packages hold no clang 16 or newer"
}

install_jdk() {
    find_jdk && return
    if have apt-get && apt_offers openjdk-25-jdk-headless; then
        apt_install openjdk-25-jdk-headless
    elif ! on_mac; then
        conda_install jdk lib/jvm/release openjdk=25 || true
    fi
    find_jdk || give_up "found no JDK 25 or newer. Install one (on a Mac: brew install --cask temurin@25), or set JAVA_HOME"
}

set_up() {
    if on_mac; then
        xcode-select -p >/dev/null 2>&1 || give_up "the Command Line Tools are missing. Run: xcode-select --install"
    elif have apt-get; then
        apt_install gcc libc6-dev qemu-user
        install_clang
        install_cross_libc "$(other_architecture)"
    fi
    install_jdk
    export JAVA_HOME=$jdk
    if ! have mvn; then
        have apt-get || give_up "Maven is missing. Install it (on a Mac: brew install maven)"
        apt_install maven
    fi
}

# A build is too short to repay the optimising compiler, which takes a core from it.
maven() { (cd "$root" && MAVEN_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC --sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED ${MAVEN_OPTS:-}" mvn -B -ntp "$@"); }

# Adds the start-up cache to what Maven has built, and marks the result as current.
finish_build() {
    "$root/target/truesize/lib/build-cache.sh"
    touch "$stamp"
}

build_if_stale() {
    if [ -x "$launcher" ] && [ -e "$stamp" ] &&
        [ -z "$(find "$root/pom.xml" "$root/src/main" "$root/src/generated" "$root/native" -newer "$stamp" | head -n 1)" ]; then
        return
    fi
    say "building"
    rm -rf "$root/target/truesize"
    maven -q -Dmaven.test.skip=true package >&2 </dev/null || give_up "the build failed"
    finish_build
}
