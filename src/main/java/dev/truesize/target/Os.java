package dev.truesize.target;

/** An operating system, with the compiler family where that changes the rules. */
public enum Os {
    MACOS("macOS"),
    IOS("iOS"),
    WATCHOS("watchOS"),
    LINUX("Linux"),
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

    public boolean isWindows() {
        return this == WINDOWS || this == MINGW;
    }
}
