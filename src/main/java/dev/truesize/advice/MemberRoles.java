package dev.truesize.advice;

import static java.util.stream.Collectors.joining;

import dev.truesize.model.CType;
import dev.truesize.model.CppNames;
import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What a member is there for, as far as its type and its name tell. A name only ever adds a caution. */
final class MemberRoles {
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[_\\d :\\[\\]]+|(?<=[a-z])(?=[A-Z])");
    /** As in {@code long p1, p2, p3, p4, p5, p6, p7}. */
    private static final Pattern NUMBERED_PADDING = Pattern.compile("_*p\\d+_*");

    private static final Set<String> PADDING_WORDS = Set.of(
            "pad",
            "pads",
            "padding",
            "cachepad",
            "cacheline",
            "spacer",
            "sep",
            "separator",
            "sharing",
            "gap",
            "fill",
            "filler",
            "dummy",
            "unused",
            "reserved");
    private static final Set<String> SYNCHRONISATION_WORDS =
            Set.of("atomic", "mutex", "mtx", "lock", "spinlock", "rwlock", "srwlock", "seqlock", "sem", "semaphore");

    /** The C library's own volatile types, which are no device's. */
    private static final Set<String> VOLATILE_IN_MEMORY =
            Set.of("sig_atomic_t", "pthread_spinlock_t", "pthread_once_t", "OSSpinLock");

    private MemberRoles() {}

    /** Whether the member only takes up room. */
    static boolean isPadding(Field field) {
        String name = field.name();
        if (name == null) {
            return field.isFiller();
        }
        CType type = field.type().innermost();
        if (type instanceof Scalar scalar
                ? scalar.kind() == Scalar.Kind.FLOATING
                : !(type instanceof RecordType || isOnlyBytes(type))) {
            return false;
        }
        List<String> words = words(name);
        return words.isEmpty()
                || namesPadding(words)
                || (type instanceof Scalar && NUMBERED_PADDING.matcher(name).matches())
                || (namesPadding(words(field.typeName())) && isOnlyBytes(type));
    }

    private static boolean namesPadding(List<String> words) {
        return !Collections.disjoint(words, PADDING_WORDS)
                || Collections.indexOfSubList(words, List.of("cache", "line")) >= 0;
    }

    /** A type such as {@code std::byte}, {@code std::array} or {@code CachePad}. {@code CachePadded<T>} holds data too. */
    static boolean isOnlyBytes(CType type) {
        return switch (type) {
            case Scalar _ -> true;
            case CType.EnumType named -> CppNames.simple(named.name()).equals("byte");
            case RecordType record ->
                record.fields().size() == 1
                        && isOnlyBytes(record.fields().getFirst().type().innermost());
            default -> false;
        };
    }

    /** Whether the type is an atomic or a lock. */
    static boolean synchronises(CType type) {
        return switch (type) {
            case CType.Atomic _ -> true;
            case CType.Alias alias ->
                !(alias.innermost() instanceof CType.Pointer)
                        && (namesSynchronisation(alias.name()) || synchronises(alias.target()));
            case RecordType record -> record.tag() != null && namesSynchronisation(record.tag());
            case CType.Opaque opaque -> namesSynchronisation(opaque.name());
            default -> false;
        };
    }

    /** Whether the member is volatile, or a block of volatile members, as a device's registers are. */
    static boolean isRegister(Field field) {
        return isRegister(field, new IdentityHashMap<>());
    }

    private static boolean isRegister(Field field, IdentityHashMap<RecordType, Boolean> known) {
        for (CType type = field.type(); type instanceof CType.Alias alias; type = alias.target()) {
            if (VOLATILE_IN_MEMORY.contains(alias.name())) {
                return false;
            }
        }
        if (field.isVolatile() || !(field.type().innermost() instanceof RecordType record)) {
            return field.isVolatile();
        }
        Boolean isBlock = known.get(record);
        if (isBlock == null) {
            isBlock = record.fields().stream().anyMatch(inner -> isRegister(inner, known))
                    && (field.isAnonymousMember()
                            || record.fields().stream()
                                    .allMatch(inner -> isRegister(inner, known) || isPadding(inner)));
            known.put(record, isBlock);
        }
        return isBlock && !synchronises(field.type());
    }

    /** A name that tells the member from the others of its type. An anonymous one is known by its own members. */
    static String nameOf(Field field) {
        return field.isAnonymousMember() && field.type().unaliased() instanceof RecordType record
                ? record.fields().stream()
                        .map(MemberRoles::nameOf)
                        .collect(joining(", ", "(" + record.keyword() + " of ", ")"))
                : field.label();
    }

    private static boolean namesSynchronisation(String typeName) {
        return !Collections.disjoint(words(CppNames.simple(typeName)), SYNCHRONISATION_WORDS);
    }

    private static List<String> words(String name) {
        return BETWEEN_WORDS
                .splitAsStream(name)
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }
}
