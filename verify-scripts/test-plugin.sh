# shellcheck shell=bash disable=SC2154 # common.sh sets the variables
# Part of test.sh: builds examples/maven with the installed plugin, on the oldest JDK that it supports.

jdk_17() {
    local home
    for home in /usr/lib/jvm/*17* /Library/Java/JavaVirtualMachines/*17*/Contents/Home "$cache/jdk17/lib/jvm"; do
        [ -x "$home/bin/javac" ] && echo "$home" && return
    done
    return 1
}

install_jdk_17() {
    jdk_17 >/dev/null && return
    if have apt-get && apt_offers openjdk-17-jdk-headless; then
        apt_install openjdk-17-jdk-headless
    else
        conda_install jdk17 lib/jvm/release openjdk=17
    fi
}

# Takes Maven's exit code, a pattern that its log must hold, and its arguments.
expect_build() {
    local expected=$1 pattern=$2 status=0 log
    shift 2
    rm -rf "$root/examples/maven/target"
    log=$(JAVA_HOME=$(jdk_17) MAVEN_OPTS=-XX:TieredStopAtLevel=1 mvn -B -ntp -f "$root/examples/maven" -Dtruesize.jdk="$jdk" "$@" 2>&1) || status=$?
    if [ "$status" != "$expected" ] || ! grep -q "$pattern" <<<"$log"; then
        echo "$log" >&2
        give_up "mvn $* should exit with $expected and print: $pattern"
    fi
}

test_plugin() {
    if ! install_jdk_17; then
        [ "${CI:-}" != true ] || give_up "JDK 17 is missing"
        say "skipped the Maven plugin's tests, which need JDK 17"
        return
    fi
    say "building examples/maven on JDK 17"
    expect_build 1 'value: misplaced: Java has it at 8, and C at 4' verify -Dtruesize.targets=x86_64-windows
    # The JNA binding and the generated one, on two targets.
    expect_build 0 'OK: .*(4 layouts, 4 constants, 4 calls)' verify -Pffm
}
