package dev.truesize.target;

/** An operating system, with the compiler family or the C library where that changes the rules. */
public enum Os {
    MACOS("macOS"),
    IOS("iOS"),
    WATCHOS("watchOS"),
    /** With glibc. */
    LINUX("Linux"),
    /** Linux with musl, as in Alpine. */
    MUSL("Linux"),
    ANDROID("Android"),
    FREEBSD("FreeBSD"),
    /** Whichever a binary for an unknown target runs on. */
    OTHER("an unknown system"),
    WINDOWS("Windows"),
    MINGW("Windows");

    private final String title;

    Os(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    public boolean isApple() {
        return this == MACOS || this == IOS || this == WATCHOS;
    }

    /** Whether its programs run on any Linux kernel. */
    public boolean isLinux() {
        return this == LINUX || this == MUSL;
    }

    public boolean isWindows() {
        return this == WINDOWS || this == MINGW;
    }
}
