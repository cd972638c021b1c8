package dev.truesize.read.binary.objc;

import dev.truesize.model.Location;
import dev.truesize.model.Unread;
import dev.truesize.read.binary.container.MachO;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Counts the types that Swift lists in an image, of which only some classes are also in Objective-C's class list.
 *
 * <p>Each record is a 32-bit distance to a type's descriptor: {@code TargetTypeMetadataRecord} in Swift's {@code
 * ABI/Metadata.h}. The descriptor starts with {@code ContextDescriptorFlags}, of {@code ABI/MetadataValues.h}.
 */
final class SwiftTypes {
    /** {@code __swift5_types2} holds the types that older runtimes must not see, such as those that cannot be copied. */
    private static final Set<String> SECTIONS = Set.of("__swift5_types", "__swift5_types2");

    /** The low bits of a record are zero if it leads straight to the descriptor. */
    private static final int INDIRECT = 3;

    private static final int KIND_MASK = 0x1f;
    private static final int KIND_CLASS = 16;
    private static final int KIND_STRUCT = 17;
    private static final int KIND_ENUM = 18;

    private enum Kind {
        CLASS("class", "classes"),
        STRUCT("struct", "structs"),
        ENUM("enum", "enums"),
        UNKNOWN("of unknown kind", "of unknown kind");

        private final String one;
        private final String many;

        Kind(String one, String many) {
            this.one = one;
            this.many = many;
        }

        String counted(long count) {
            return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? one : many);
        }
    }

    private SwiftTypes() {}

    /** The types that are left once {@code classesRead} Swift classes have been read. */
    static Optional<Unread> unread(MachO image, long classesRead, String file) {
        Map<Kind, Long> left = count(image);
        long amongClasses = Math.min(classesRead, left.getOrDefault(Kind.CLASS, 0L));
        left.merge(Kind.CLASS, -amongClasses, Long::sum);
        left.merge(Kind.UNKNOWN, amongClasses - classesRead, Long::sum);
        left.values().removeIf(count -> count <= 0);
        if (left.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new Unread.SwiftTypes(
                left.values().stream().mapToLong(Long::longValue).sum(),
                new Location(file, 0),
                left.entrySet().stream()
                                .map(entry -> entry.getKey().counted(entry.getValue()))
                                .collect(Collectors.joining(", "))
                        + "; only classes in the Objective-C class list are read"));
    }

    private static Map<Kind, Long> count(MachO image) {
        Map<Kind, Long> counts = new EnumMap<>(Kind.class);
        for (MachO.Section section : image.sections()) {
            if (SECTIONS.contains(section.name())) {
                long record = section.address();
                for (int left = image.entries(Long.divideUnsigned(section.size(), Integer.BYTES));
                        left > 0;
                        left--, record += Integer.BYTES) {
                    int distance = (int) image.u32(record);
                    if (image.isObjectFile()) {
                        // The linker has yet to fill in the distance.
                        counts.merge(Kind.UNKNOWN, 1L, Long::sum);
                    } else if (distance != 0) {
                        counts.merge(kindOf(image, record, distance), 1L, Long::sum);
                    }
                }
            }
        }
        return counts;
    }

    /** A record that leads nowhere is no reason to refuse the classes, which do not depend on it. */
    private static Kind kindOf(MachO image, long record, int distance) {
        if ((distance & INDIRECT) != 0 || !image.holds(record + distance)) {
            return Kind.UNKNOWN;
        }
        return switch (image.bytes().u8(image.offsetOf(record + distance)) & KIND_MASK) {
            case KIND_CLASS -> Kind.CLASS;
            case KIND_STRUCT -> Kind.STRUCT;
            case KIND_ENUM -> Kind.ENUM;
            default -> Kind.UNKNOWN;
        };
    }
}
