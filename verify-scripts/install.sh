#!/usr/bin/env bash
# Installs PREFIX/bin/truesize, which needs no checkout, with its man page and completion.
# It also puts the library and the Maven plugin in Maven's local repository, which is all that --maven does.
set -euo pipefail
# shellcheck source=verify-scripts/common.sh
. "$(dirname "$0")/common.sh"

if [ "$*" = --maven ]; then
    set_up
    build_if_stale
    install_for_maven || give_up "could not install in the local repository"
    exit
fi
if [ $# -ne 1 ] || [ "${1#-}" != "$1" ] || [ -z "$1" ]; then
    echo "usage: install.sh PREFIX    (such as ~/.local or /usr/local)" >&2
    echo "       install.sh --maven   (only the library and the Maven plugin)" >&2
    exit 2
fi
umask 022
mkdir -p "$1/bin" "$1/lib" "$1/share/man/man1" "$1/share/bash-completion/completions" || exit 2
prefix=$(cd "$1" && pwd)
home=$prefix/lib/truesize

set_up
build_if_stale

# The copy is made aside, so that a failure leaves the earlier install.
staged=$home.new
rm -rf "$staged"
trap 'rm -rf "$staged"' EXIT
cp -R "$root/target/truesize" "$staged"
rm -f "$staged/lib/truesize.aot"
chmod -R go+rX "$staged"
rm -rf "$home"
mv "$staged" "$home"
"$home/lib/build-cache.sh"

ln -sf ../lib/truesize/bin/truesize "$prefix/bin/truesize"
cp "$home/share/man/man1/truesize.1" "$prefix/share/man/man1/"
cp "$home/share/bash-completion/completions/truesize" "$prefix/share/bash-completion/completions/"
say "installed $prefix/bin/truesize"
install_for_maven || say "could not install in the local repository. To try again, run: $0 --maven"
