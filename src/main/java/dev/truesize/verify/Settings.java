package dev.truesize.verify;

import dev.truesize.layout.ObjCClassLayouts;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What the user chose for a verification.
 *
 * @param allocator the profile to compare with; null to detect one
 * @param mallocLibrary the shared library for the harness to measure; null for the system's allocator
 */
public record Settings(
        @Nullable String allocator,
        ObjCClassLayouts.Assumptions assumptions,
        @Nullable Path mallocLibrary) {
    public static final Settings DEFAULT = new Settings(null, ObjCClassLayouts.Assumptions.NONE, null);
}
