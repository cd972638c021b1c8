package dev.truesize.read.project.database;

/** What becomes of one flag of a build. */
sealed interface Flag {
    /**
     * The file is read as the flag asks.
     *
     * @param value empty if the option takes none
     */
    record Followed(Effect effect, String option, String value) implements Flag {
        String joined() {
            return option + value;
        }
    }

    /** The flag changes no macro and no layout. */
    record Harmless() implements Flag {}

    /** Any other flag. It never reaches clang, is counted, and leaves the file's types not exact. */
    record Unfollowed(String spelling) implements Flag {}

    /** The ways of following a flag. */
    enum Effect {
        /** Clang gets it, whatever the target. */
        ANY_TARGET,
        /** Clang gets it when the file is read for the machine that the build is for. */
        OWN_TARGET,
        /** The oldest version of an Apple system to run on, which also tells the system. */
        DEPLOYMENT_TARGET,
        MACRO,
        SEARCH_PATH,
        FORCED_HEADER,
        PRECOMPILED_HEADER,
        OVERLAY,
        MODULES,
        MODULE_MAP,
        OPENMP,
        SYSROOT,
        TRIPLE,
        ARCHITECTURE,
        WORD_SIZE,
        LANGUAGE,
        CPP_LIBRARY,
        /** Its value is a word for the preprocessor or the compiler proper. */
        FORWARDED,
        /** Its value is several such words, with commas between them. */
        FORWARDED_LIST
    }
}
