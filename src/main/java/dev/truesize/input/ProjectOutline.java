package dev.truesize.input;

import java.util.Set;

/**
 * What a look at the text of a project's files shows, before any is parsed. It saves work, and decides no figure.
 *
 * @param implemented the Objective-C classes that some file implements
 * @param frameworks which of Apple's large frameworks the files import, if they are enough to share a precompiled header
 */
public record ProjectOutline(Set<String> implemented, Set<String> frameworks) {
    public static final ProjectOutline NONE = new ProjectOutline(Set.of(), Set.of());

    public ProjectOutline {
        implemented = Set.copyOf(implemented);
        frameworks = Set.copyOf(frameworks);
    }
}
