# shellcheck shell=sh
# find_jdk sets $jdk to the home of a JDK 25 or newer, without starting any of them.

is_new_jdk() {
    [ -x "$1/bin/java" ] && [ -r "$1/release" ] || return 1
    while IFS='=' read -r key value; do
        if [ "$key" = JAVA_VERSION ]; then
            value=${value#\"}
            [ "${value%%[!0-9]*}" -ge 25 ] && jdk=$1
            return
        fi
    done <"$1/release"
    return 1
}

jdk_on_path() {
    jdk=$(command -v java) || return 1
    jdk=$(readlink -f "$jdk" 2>/dev/null) || return 1
    is_new_jdk "${jdk%/bin/java}"
}

find_jdk() {
    for candidate in "${JAVA_HOME:-/nonexistent}" /usr/lib/jvm/* \
        /Library/Java/JavaVirtualMachines/*/Contents/Home "${HOME:-}"/Library/Java/JavaVirtualMachines/*/Contents/Home \
        /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home /usr/local/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
        "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* "${XDG_CACHE_HOME:-${HOME:-}/.cache}/truesize/jdk/lib/jvm"; do
        is_new_jdk "$candidate" && return
    done
    jdk_on_path
}
