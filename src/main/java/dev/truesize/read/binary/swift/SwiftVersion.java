package dev.truesize.read.binary.swift;

import dev.truesize.read.binary.container.MachO;

/** Which Swift compiled an image, by the second byte of the flags in its {@code objc_image_info}. */
enum SwiftVersion {
    NONE,
    /** Swift 1 to 4, whose metadata changed with each release. */
    BEFORE_STABLE_ABI,
    STABLE_ABI;

    private static final int FLAGS = 4;
    private static final int SWIFT_5 = 7;

    static SwiftVersion of(MachO image) {
        long version = image.sections().stream()
                .filter(section -> section.name().equals("__objc_imageinfo"))
                .mapToLong(section -> image.u32(section.address() + FLAGS) >>> Byte.SIZE & 0xff)
                .findFirst()
                .orElse(0);
        return version == 0 ? NONE : version < SWIFT_5 ? BEFORE_STABLE_ABI : STABLE_ABI;
    }
}
