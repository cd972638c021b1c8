#!/usr/bin/env bash
# Usage: stand-in-clang.sh CLANG FOLDER
# Makes FOLDER an installation whose clang is CLANG with the limits of Apple's, and prints that clang's path.
# libclang stays as it is. Its own default for C++ does not count, as truesize always names the standard.
set -euo pipefail

real=$(readlink -f "${1:?usage: stand-in-clang.sh CLANG FOLDER}")
mkdir -p "${2:?usage: stand-in-clang.sh CLANG FOLDER}/bin"
folder=$(cd "$2" && pwd)

for part in lib lib64 include; do
    [ ! -e "${real%/*}/../$part" ] || ln -sfn "${real%/*}/../$part" "$folder/$part"
done
ln -sf "${real%/*}"/* "$folder/bin/"
# Writing through the link would overwrite the real clang.
rm -f "$folder/bin/clang"
{
    echo '#!/bin/sh'
    echo "real='${real//\'/\'\\\'\'}'"
    cat "$(dirname "$0")/stand-in-clang-body.sh"
} >"$folder/bin/clang"
chmod +x "$folder/bin/clang"
echo "$folder/bin/clang"
