# shellcheck shell=sh disable=SC2154 # stand-in-clang.sh sets $real
# Differs from the real clang as Apple's does: in its version text, in having only the X86, ARM and AArch64 back ends,
# in taking C++ for gnu++98, and in leaving template arguments out of the names in debug information.

triple='' previous='' language='' cpp_file='' needs_back_end=yes
for word in "$@"; do
    case $previous in
        -x) language=$word ;;
        -target) triple=$word ;;
    esac
    case $word in
        --version)
            echo "Apple clang version $("$real" -dumpversion) (stand-in)"
            exit
            ;;
        -print-targets | --print-targets)
            "$real" -print-targets | while IFS= read -r line; do
                case $line in *Registered* | *" aarch64"* | *" arm"* | *" thumb"* | *" x86"*) echo "$line" ;; esac
            done
            exit
            ;;
        --target=*) triple=${word#*=} ;;
        -x?*) language=${word#-x} ;;
        -E | -M | -MM | -fsyntax-only | -emit-llvm | -emit-pch | -print-* | -dump*) needs_back_end='' ;;
        *.cc | *.cpp | *.cxx | *.mm | *.hh | *.hpp | *.hxx) cpp_file=yes ;;
    esac
    previous=$word
done

case $language in *-header) needs_back_end='' ;; esac
case $needs_back_end:$triple in
    :* | yes: | yes:x86_64* | yes:i?86* | yes:arm* | yes:thumb* | yes:aarch64*) ;;
    *)
        echo "error: unable to create target: 'No available targets are compatible with triple \"$triple\"'" >&2
        exit 1
        ;;
esac

# The defaults go first, so that the caller's flags win.
case $language:$cpp_file in *c++* | :yes) set -- -std=gnu++98 "$@" ;; esac
exec "$real" --start-no-unused-arguments -gsimple-template-names --end-no-unused-arguments "$@"
