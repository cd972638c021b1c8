package dev.truesize.evidence;

import java.util.Locale;

/** The kinds of witness. */
public enum EvidenceKind {
    FFM,
    COMPILED,
    EXECUTED,
    LIVE,
    RECORDED;

    /** Whether it lays types out by itself. The others are told part of the prediction, so cannot alone make a pass. */
    public boolean isIndependent() {
        return this != FFM && this != LIVE;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
