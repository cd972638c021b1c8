#!/usr/bin/env bash
# The step of action.yml. Its inputs come as variables, so no shell ever reads them as code.
set -euo pipefail

set -- "$TRUESIZE_COMMAND"
while IFS= read -r argument; do
    argument=${argument%$'\r'}
    [ -z "$argument" ] || set -- "$@" "$argument"
done <<<"${TRUESIZE_ARGUMENTS:-}"
exec "$(dirname "$0")/run.sh" "$@"
