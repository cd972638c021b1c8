package dev.truesize.profile.result;

import static java.util.Objects.requireNonNull;

import dev.truesize.report.sheet.Row;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A program's heap at one moment. A profile needs neither the program nor its source to be shown again.
 *
 * @param allocator null if truesize has no model of the one that ran
 * @param types the largest first, as are {@code untyped}, {@code sizeClasses} and {@code remedies}
 * @param estimates what the same requests would take under each allocator
 */
public record Profile(
        String program,
        String target,
        @Nullable String allocator,
        Moment at,
        int programExit,
        List<Type> types,
        List<Site> untyped,
        List<SizeClass> sizeClasses,
        List<Remedy> remedies,
        List<Estimate> estimates,
        ModelCheck check,
        List<String> notes) {
    public Profile {
        requireNonNull(program);
        requireNonNull(target);
        requireNonNull(at);
        requireNonNull(check);
        types = List.copyOf(types);
        untyped = List.copyOf(untyped);
        sizeClasses = List.copyOf(sizeClasses);
        remedies = List.copyOf(remedies);
        estimates = List.copyOf(estimates);
        notes = List.copyOf(notes);
    }

    /**
     * The blocks that hold one type.
     *
     * @param location empty for a class that only its runtime describes, which has no {@code members} either
     * @param paddingBits in one instance
     */
    public record Type(
            String name,
            String location,
            long size,
            long paddingBits,
            long instances,
            Usage usage,
            List<Site> sites,
            List<Member> members) {
        public Type {
            requireNonNull(name);
            requireNonNull(location);
            requireNonNull(usage);
            sites = List.copyOf(sites);
            members = List.copyOf(members);
        }

        public long paddingBytes() {
            return Math.min(usage.requestedBytes(), instances * paddingBits / Byte.SIZE);
        }

        /** What is not padding, with a flexible array's elements and a container's links. */
        public long dataBytes() {
            return usage.requestedBytes() - paddingBytes();
        }
    }

    /** A line of a type's byte map, as {@link Row} describes it. */
    public record Member(
            Row.Kind kind, int depth, long bitOffset, long bitSize, String type, String name, boolean inherited) {
        public Member {
            requireNonNull(kind);
            requireNonNull(type);
            requireNonNull(name);
        }
    }

    /** The blocks from one place in the program. */
    public record Site(String site, Usage usage) {
        public Site {
            requireNonNull(site);
            requireNonNull(usage);
        }
    }

    /** The blocks of one size, whatever they hold. */
    public record SizeClass(long blockSize, Usage usage) {
        public SizeClass {
            requireNonNull(usage);
        }
    }

    /** The sum of the blocks that an allocator's model gives. */
    public record Estimate(String allocator, long blockBytes) {
        public Estimate {
            requireNonNull(allocator);
        }
    }

    public Usage typedUsage() {
        return Usage.sum(types.stream().map(Type::usage));
    }

    public Usage untypedUsage() {
        return Usage.sum(untyped.stream().map(Site::usage));
    }

    public Usage usage() {
        return typedUsage().plus(untypedUsage());
    }

    /** The live instances of each type, by its name. */
    public Map<String, Long> instances() {
        return types.stream().collect(Collectors.toMap(Type::name, Type::instances, Long::sum, LinkedHashMap::new));
    }
}
