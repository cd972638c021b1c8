#!/bin/sh
# Saves the JVM's start-up work in truesize.aot, beside this script. Run it again after changing the JDK.
# truesize works without the file, so a failure here is only reported.
set -eu

lib=$(cd "$(dirname "$0")" && pwd)
partial=$lib/partial-$$.aot
trap 'rm -f "$partial" "$partial.config"' EXIT

if TRUESIZE_NEW_CACHE=$partial "$lib/../bin/truesize" >/dev/null 2>&1 </dev/null && [ -s "$partial" ]; then
    chmod 644 "$partial"
    mv "$partial" "$lib/truesize.aot"
else
    echo "truesize: could not build the start-up cache in $lib; runs will start more slowly" >&2
fi
