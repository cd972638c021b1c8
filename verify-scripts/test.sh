#!/usr/bin/env bash
# Installs what is missing, then runs every check and test. Arguments go to Maven.
set -euo pipefail
# shellcheck source=verify-scripts/common.sh
. "$(dirname "$0")/common.sh"

install_test_tools() {
    if have apt-get; then
        apt_install shellcheck
    fi
    # zig bundles Apple's C headers, which tests compile against.
    conda_install tools bin/actionlint zig=0.15.2 actionlint || say "without micromamba, zig and actionlint must be on PATH"
    export PATH=$PATH:$cache/tools/bin
}

lint() {
    if have "$1"; then
        (cd "$root" && "$@")
    elif [ "${CI:-}" = true ]; then
        give_up "$1 is missing"
    else
        say "skipped $1, which is not installed"
    fi
}

set_up
install_test_tools
lint shellcheck -x .ci/run verify-scripts/common.sh verify-scripts/run.sh verify-scripts/test.sh \
    native/jextract/generate.sh src/main/dist/bin/truesize src/main/dist/lib/find-jdk.sh
maven verify "$@"
