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

# Takes the project's folder, Maven's exit code, a pattern that its log must hold, and its arguments.
expect_build() {
    local project=$root/$1 expected=$2 pattern=$3 status=0 log
    shift 3
    rm -rf "$project/target"
    log=$(JAVA_HOME=$(jdk_17) MAVEN_OPTS=-XX:TieredStopAtLevel=1 mvn -B -ntp -f "$project" -Dtruesize.jdk="$jdk" "$@" 2>&1) || status=$?
    if [ "$status" != "$expected" ] || ! grep -q "$pattern" <<<"$log"; then
        echo "$log" >&2
        give_up "mvn $* should exit with $expected and print: $pattern"
    fi
}

# The first two executions give the same settings under their two names, and the third repeats one.
test_setting_names() {
    local made=$root/maven-plugin/src/test/settings/target/generated-sources text
    expect_build maven-plugin/src/test/settings 1 '<library> is given more than once' generate-sources
    diff -r "$made/truesize-options" "$made/truesize-fields" >&2 || give_up "a setting's two names give different code"
    for text in 'lookup("m", "z")' 'on arm64-macos, x86_64-linux' 'NativeCallState callState'; do
        grep -qF "$text" "$made/truesize-options/made/Named.java" || give_up "the generated class lacks: $text"
    done
}

test_plugin() {
    if ! install_jdk_17; then
        [ "${CI:-}" != true ] || give_up "JDK 17 is missing"
        say "skipped the Maven plugin's tests, which need JDK 17"
        return
    fi
    say "building examples/maven on JDK 17"
    expect_build examples/maven 1 'value: misplaced: Java has it at 8, and C at 4' verify -Dtruesize.targets=x86_64-windows
    # The JNA binding and the generated one, on two targets.
    expect_build examples/maven 0 'OK: .*(4 layouts, 4 constants, 4 calls)' verify -Pffm
    test_setting_names
}
