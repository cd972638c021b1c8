#!/usr/bin/env bash
# Installs what is missing, builds if stale, and runs truesize with these arguments (default: verify).
set -euo pipefail
# shellcheck source=verify-scripts/common.sh
. "$(dirname "$0")/common.sh"

set_up
build_if_stale
[ $# -gt 0 ] || set -- verify
exec "$launcher" "$@"
