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

# The Debian architecture, of arm64 and amd64, that this machine is not.
other_architecture() {
    if [ "$(dpkg --print-architecture)" = arm64 ]; then echo amd64; else echo arm64; fi
}

# Prints the real path of a clang, if libclang lies where truesize looks for it.
with_libclang() {
    local clang library
    clang=$(command -v "$1") && clang=$(readlink -f "$clang") || return 1
    for library in "${TRUESIZE_LIBCLANG:-}" "${clang%/*}"/../lib{,64}/libclang{,-[0-9]*}.so*; do
        [ -e "$library" ] && echo "$clang" && return
    done
    return 1
}

clang_major() { "$1" -dumpversion 2>/dev/null | cut -d. -f1; }

# The clang that truesize takes on Linux, by the rule of Clang.java: TRUESIZE_CLANG, PATH's, or the newest in /usr/lib.
chosen_clang() {
    local candidate clang
    if [ -n "${TRUESIZE_CLANG:-}" ]; then
        with_libclang "$TRUESIZE_CLANG"
        return
    fi
    for candidate in clang $(printf '%s\n' /usr/lib/llvm-*/bin/clang | sort -t- -k2,2nr); do
        clang=$(with_libclang "$candidate") || continue
        [ "$(clang_major "$clang")" -ge 16 ] 2>/dev/null && echo "$clang" && return
    done
    return 1
}

# Prints the version in the names of a clang's Debian packages, if it came from them.
packaged_version() {
    local version
    version=$(clang_major "$1")
    [ "$1" = "/usr/lib/llvm-$version/bin/clang" ] && echo "$version"
}

install_clang_version() { apt_install "clang-$1" "libclang1-$1" "lld-$1"; }

install_clang() {
    local clang version
    if clang=$(chosen_clang); then
        if version=$(packaged_version "$clang"); then apt_install "lld-$version"; fi
        return
    fi
    # No other clang would be taken, and truesize itself says what is wrong with this one.
    [ -z "${TRUESIZE_CLANG:-}" ] || return 0
    for version in 19 20 21 22 18 17 16; do
        if apt_offers "clang-$version"; then
            install_clang_version "$version"
            return
        fi
    done
    give_up "this system's packages hold no clang 16 or newer"
}

# The version of the GCC whose libraries clang links with, for this machine or for a Debian architecture.
# clang takes the newest that is installed, which need not be gcc's own. With none installed, this is gcc's.
gcc_major() {
    local clang version='' folder=gcc-cross target
    case ${1:-} in
        amd64) target=x86_64-linux-gnu ;;
        arm64) target=aarch64-linux-gnu ;;
        armhf) target=arm-linux-gnueabihf ;;
        i386) target=i686-linux-gnu ;;
        *) folder=gcc target=$(gcc -dumpmachine) ;;
    esac
    if clang=$(chosen_clang); then
        version=$("$clang" --target="$target" -print-libgcc-file-name 2>/dev/null |
            sed -n "s|.*/$folder/$target/\([0-9][0-9]*\)/libgcc\.a\$|\1|p")
    fi
    echo "${version:-$(gcc -dumpversion | cut -d. -f1)}"
}

install_cross_libc() { apt_install "libc6-dev-$1-cross" "libgcc-$(gcc_major "$1")-dev-$1-cross"; }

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

maven() {
    # A build is too short to repay the optimising compiler, which takes a core from it.
    local options="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
    # Else Maven's own libraries print warnings on JDK 25, and colour codes into logs.
    options="$options --sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED -Djansi.noreset=true"
    (cd "$root" && MAVEN_OPTS="$options ${MAVEN_OPTS:-}" mvn -B -ntp "$@")
}

# Adds the start-up cache to what Maven has built, and marks the result as current.
finish_build() {
    "$root/target/truesize/lib/build-cache.sh"
    touch "$stamp"
}

# Puts the built library, and then the plugin that runs it, in Maven's local repository.
install_for_maven() {
    say "installing the library and the Maven plugin in the local repository"
    maven -q org.apache.maven.plugins:maven-install-plugin:3.1.4:install-file \
        -Dfile=target/truesize/lib/truesize.jar -DpomFile=pom.xml >&2 </dev/null &&
        maven -q -f maven-plugin install >&2 </dev/null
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
