#!/usr/bin/env bash
# Runs one benchmark; docs/benchmarks.md describes them. Further arguments go to JMH.
set -euo pipefail
# shellcheck source=verify-scripts/common.sh
. "$(dirname "$0")/../verify-scripts/common.sh"

name=${1:-}
case $name:$# in
    model:* | memory:* | generated:* | process:* | heap:* | smoke:* | compile:* | diff:1 | diff:3 | binary:[2-9] | binary:??*) shift ;;
    *)
        echo "usage: run.sh model|memory|generated|process|smoke|compile [JMH-OPTION...], run.sh heap [COMMAND...], run.sh diff [OLD NEW], or run.sh binary FILE..." >&2
        exit 2
        ;;
esac

set_up
if have apt-get; then apt_install dwarves libgnustep-base-dev mingw-w64-common time; fi
if have apt-get && ! have npm; then apt_install npm; fi
build_if_stale
"$launcher" generate "$root/benchmarks/sample.h" --package dev.truesize.benchmarks.sample --class Libc \
    --output "$root/target/benchmark-bindings" >/dev/null
maven -q -Pbenchmarks dependency:copy@corpus compiler:testCompile@benchmarks dependency:build-classpath@benchmarks >&2 </dev/null
classes=$root/target/benchmark-classes:$root/target/classes:$(cat "$root/target/benchmark-classpath")

run() { "$jdk/bin/java" --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow -cp "$classes" "$@"; }
jmh() { run org.openjdk.jmh.Main -foe true "$@"; }
whole_process() { run dev.truesize.benchmarks.WholeProcess "$launcher" "$root/src/test/resources/umbrellas/linux.h" "$@" "$root"; }

case $name in
    model) jmh 'Model|Libclang' -prof gc "$@" ;;
    memory) jmh Memory "$@" ;;
    generated) jmh Generated "$@" ;;
    process) whole_process 15 5000 ;;
    heap)
        if have apt-get; then apt_install heaptrack libsqlite3-dev; fi
        run dev.truesize.profile.HeapProfilers "$launcher" 5 "$root/benchmarks/heap.c" "$@"
        ;;
    diff)
        if have apt-get; then apt_install abigail-tools; fi
        if [ $# -eq 0 ]; then
            # Debian's debug builds of libstdc++ conflict with each other, so they are unpacked and not installed.
            folder=$root/target/libstdc++
            mkdir -p "$folder"
            (cd "$folder" && apt-get download libstdc++6-11-dbg libstdc++6-12-dbg >&2)
            for package in "$folder"/*.deb; do dpkg-deb -x "$package" "$folder"; done
            set -- "$folder"/usr/lib/*/debug/libstdc++.so.6.0.{29,30}
        fi
        run dev.truesize.benchmarks.WholeProcess "$launcher" diff 3 "$@"
        ;;
    binary) run dev.truesize.benchmarks.WholeProcess "$launcher" binary 3 "$@" ;;
    smoke)
        jmh -f 0 -wi 0 -i 1 -r 10ms -v SILENT
        # The peers, and the headers that they read, are Linux's.
        on_mac || whole_process 1 50
        ;;
esac
