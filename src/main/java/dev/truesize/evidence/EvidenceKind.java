package dev.truesize.evidence;

import java.util.Locale;

/** The kinds of witness. */
public enum EvidenceKind {
    FFM,
    COMPILED,
    EXECUTED,
    LIVE,
    RECORDED;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
