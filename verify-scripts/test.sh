#!/usr/bin/env bash
# Installs what is missing, then runs every check and test. Arguments go to Maven.
set -euo pipefail
# shellcheck source=verify-scripts/common.sh
. "$(dirname "$0")/common.sh"

install_test_tools() {
    if have apt-get; then
        local clang gcc
        clang=$(installed_clang)
        gcc=$(gcc_major)
        apt_install "libclang-$clang-dev" "libobjc-$gcc-dev" "libobjc-$gcc-dev-$(other_architecture)-cross" \
            libgnustep-base-dev mingw-w64-common libjemalloc2 libmimalloc2.0 \
            dwarves git graphviz make man-db time zsh
        install_cross_libc i386
        install_cross_libc armhf
        have google-chrome || apt_install chromium
    elif have brew; then
        have dot || brew install graphviz >&2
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

set_up
install_test_tools
cd "$root"
lint shellcheck -x .ci/run benchmarks/run.sh verify-scripts/*.sh native/jextract/generate.sh src/main/dist/bin/truesize src/main/dist/lib/*.sh
lint actionlint .github/workflows/*.yml
maven verify "$@"
finish_build
benchmarks/run.sh smoke
