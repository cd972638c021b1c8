#!/usr/bin/env bash
# Regenerates src/generated/java with an installed jextract. The build never runs this.
# Usage: native/jextract/generate.sh LLVM_PREFIX    (the folder that holds include/clang-c)
set -euo pipefail

llvm=${1:?usage: generate.sh LLVM_PREFIX}
cd "$(dirname "$0")"
output=../../src/generated/java
builtin_headers="$("$llvm/bin/clang" -print-resource-dir)/include"

rm -rf "$output/dev/truesize/jextract"
jextract --output "$output" -I "$llvm/include" -I "$builtin_headers" @libclang.args '<clang-c/Index.h>'
jextract --output "$output" @libc.args libc.h
jextract --output "$output" @objc.args objc.h
