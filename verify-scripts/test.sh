#!/usr/bin/env bash
# Installs what is missing, then runs every check and test. Arguments go to Maven,
# except --thorough, which adds the long runs.
set -euo pipefail
# shellcheck source=verify-scripts/common.sh
. "$(dirname "$0")/common.sh"

# shellcheck source=verify-scripts/test-plugin.sh
. "$root/verify-scripts/test-plugin.sh"

thorough=
for argument in "$@"; do
    shift
    if [ "$argument" = --thorough ]; then thorough=yes; else set -- "$@" "$argument"; fi
done

# The versions of clang that the suite runs on: the oldest supported, the one that the tests use, and the newest.
clang_versions="16 19 22"
clangs=()

on_debian_12() { grep -qs '^VERSION_CODENAME=bookworm$' /etc/os-release; }

install_clangs() {
    local version clang
    for version in $clang_versions; do
        if package_installed "clang-$version" || apt_offers "clang-$version"; then
            install_clang_version "$version"
            clangs+=("/usr/lib/llvm-$version/bin/clang")
        elif [ "${CI:-}" = true ] && on_debian_12; then
            give_up "clang-$version is missing"
        else
            say "skipped clang-$version, which this system's packages do not hold"
        fi
    done
    # The one that a user of this machine gets is checked too.
    clang=$(chosen_clang) || give_up "found no clang with its libclang; is TRUESIZE_CLANG right?"
    case " ${clangs[*]:-} " in
        *" $clang "*) ;;
        *) clangs+=("$clang") ;;
    esac
    if [ -z "${TRUESIZE_CLANG:-}" ] && package_installed clang-19; then
        export TRUESIZE_CLANG=/usr/lib/llvm-19/bin/clang
    fi
}

install_browser() {
    if have google-chrome || have chromium || have /snap/bin/chromium; then
        return
    elif grep -qs '^ID=ubuntu$' /etc/os-release; then
        # Ubuntu has Chromium only as a snap, which a container cannot install.
        as_root snap install chromium >&2 </dev/null || say "could not install Chromium, which the tests of HTML reports need"
    else
        apt_install chromium chromium-sandbox
    fi
}

# WebKit stands for Safari. Ubuntu packages no firefox-esr, but GitHub's runners come with a Firefox.
install_other_browsers() {
    apt_install webkit2gtk-driver xvfb
    if package_installed firefox-esr || apt_offers firefox-esr; then apt_install firefox-esr; fi
}

# GCC is the witness for its own rules, and brings each target's C library.
install_gccs() {
    local pair packages=(g++ g++-mingw-w64-x86-64-posix)
    for pair in amd64:x86-64-linux-gnu arm64:aarch64-linux-gnu i386:i686-linux-gnu armhf:arm-linux-gnueabihf \
        riscv64:riscv64-linux-gnu ppc64el:powerpc64le-linux-gnu s390x:s390x-linux-gnu; do
        [ "${pair%:*}" = "$(dpkg --print-architecture)" ] || packages+=("gcc-${pair#*:}" "libc6-dev-${pair%:*}-cross")
    done
    if [ "$(other_architecture)" = arm64 ]; then packages+=(g++-aarch64-linux-gnu); else packages+=(g++-x86-64-linux-gnu); fi
    apt_install "${packages[@]}"
}

install_test_tools() {
    if have apt-get; then
        local version other
        install_clangs
        if version=$(packaged_version "$(chosen_clang)"); then apt_install "libclang-$version-dev" "llvm-$version"; fi
        apt_install libgnustep-base-dev mingw-w64-common libjemalloc2 libmimalloc2.0 \
            zlib1g-dev libsqlite3-dev libcurl4-openssl-dev dwarves dwz musl-tools git graphviz make man-db patch time zsh
        # The packages above may bring a newer GCC, so clang is asked only now.
        other=$(other_architecture)
        apt_install "libobjc-$(gcc_major)-dev" "libobjc-$(gcc_major "$other")-dev-$other-cross"
        have npm || apt_install npm
        have rustc || apt_install rustc
        if [ -n "$thorough" ] && ! have go; then apt_install golang-go; fi
        install_gccs
        install_browser
        if [ -n "$thorough" ]; then install_other_browsers; fi
    elif have brew; then
        have dot || brew install graphviz >&2
        have npm || brew install node >&2
    fi
    # zig bundles Apple's C headers, which tests compile against.
    conda_install tools bin/shellcheck zig=0.15.2 actionlint shellcheck ||
        say "without micromamba, zig, actionlint and shellcheck must be on PATH"
    export PATH=$PATH:$cache/tools/bin
}

lint() {
    if have "$1"; then
        "$@"
    elif [ "${CI:-}" = true ]; then
        give_up "$1 is missing"
    else
        say "skipped $1, which is not installed"
    fi
}

# The built-in suite and seeded random records. The Java tests cover every target under one clang, so by default this takes
# one for each family of rules.
verify_with() {
    local count=100 targets=arm64-macos,x86_64-linux,i386-linux,x86_64-windows,x86_64-mingw
    if [ -n "$thorough" ]; then
        count=1000
        targets=$targets,x86_64-macos,arm64-ios,arm64_32-watchos,arm64-linux,armv7-linux,arm64-windows,arm64-mingw,i386-windows
        targets=$targets,x86_64-musl,arm64-musl,arm64-android,x86_64-freebsd
        # Apple's clang has no back end for these.
        on_mac || targets=$targets,riscv64-linux,ppc64le-linux,s390x-linux
    fi
    say "verifying with ${1:-the default clang}"
    TRUESIZE_CLANG=$1 "$launcher" verify --target "$targets" --require compiled
    TRUESIZE_CLANG=$1 "$launcher" verify --target "$targets" --require compiled --random "$count" --seed 1
}

# What --fix makes of code rests on libclang's syntax tree, which differs between versions. Before 17 it lacks the operators
# inside macros, so that more types are in doubt than these tests allow.
fix_with() {
    local tests=GeneratedProgramsTest,LibclangTrapsTest
    if [ "$1" = "${TRUESIZE_CLANG:-$1}" ] || [ "$(clang_major "$1")" -lt 17 ]; then return; fi
    if [ -n "$thorough" ]; then tests='dev/truesize/audit/**/*Test'; fi
    say "testing --fix with $1"
    TRUESIZE_CLANG=$1 maven -q surefire:test -Dtest="$tests" -Dsurefire.reportNameSuffix=other-clang
}

# Every test again, with the smaller counts, under a clang that has the limits of Apple's.
test_as_apple() {
    local stand_in
    stand_in=$(verify-scripts/stand-in-clang.sh "$(chosen_clang)" "$root/target/stand-in-clang")
    say "testing with a stand-in for Apple's clang"
    TRUESIZE_CLANG=$stand_in maven verify -Pthorough -Dtruesize.thorough=false -Dsurefire.reportNameSuffix=stand-in "$@"
}

set_up
install_test_tools
cd "$root"
lint shellcheck -x .ci/run benchmarks/run.sh verify-scripts/*.sh native/jextract/generate.sh src/main/dist/bin/truesize src/main/dist/lib/*.sh
lint actionlint .github/workflows/*.yml
maven verify ${thorough:+-Pthorough} "$@"
if [ -n "$thorough" ] && ! on_mac; then test_as_apple "$@"; fi
finish_build
install_for_maven
maven -q -f maven-plugin spotless:check
test_plugin
for clang in "${clangs[@]:-${TRUESIZE_CLANG:-}}"; do
    verify_with "$clang"
    fix_with "$clang"
done
if [ -n "$thorough" ]; then benchmarks/run.sh smoke; else benchmarks/run.sh compile; fi
