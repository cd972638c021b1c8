package dev.truesize.malloc;

import static dev.truesize.malloc.SizeClasses.QUARTERS;
import static dev.truesize.malloc.SizeClasses.UNLIMITED;

import dev.truesize.malloc.SizeClasses.Tier;
import dev.truesize.model.InputException;
import dev.truesize.target.Arch;
import dev.truesize.target.Os;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The known allocator profiles. docs/allocators.md gives the evidence for each. */
public final class Allocators {
    private static final long KIB = 1024;
    private static final long MIB = 1024 * KIB;

    /** Requests whose blocks tell every profile from every other. */
    public static final List<Long> FINGERPRINT =
            List.of(1L, 24L, 129L, 513L, 16 * KIB + 1, 32 * KIB + 1, 128 * KIB + 1, 8 * MIB + 1);

    private static final List<Tier> MAGAZINE_APPLE_SILICON =
            List.of(tier(1008, 16), tier(32 * KIB, 512), tier(8 * MIB, 32 * KIB), rest(16 * KIB));

    private static final List<Allocator> SIZE_CLASSED = List.of(
            new SizeClasses("xzone", List.of(tier(128, 16), tier(32 * KIB, QUARTERS), rest(16 * KIB)), 2 * MIB),
            new SizeClasses("nano-xzone", List.of(tier(256, 16), tier(32 * KIB, QUARTERS), rest(16 * KIB)), 2 * MIB),
            new SizeClasses("magazine-mac-arm64", MAGAZINE_APPLE_SILICON, 8 * MIB),
            new SizeClasses("magazine-mac-rosetta", MAGAZINE_APPLE_SILICON, 8 * MIB),
            new SizeClasses(
                    "magazine-mac-intel", List.of(tier(1008, 16), tier(32 * KIB, 512), rest(4 * KIB)), 32 * KIB),
            new SizeClasses(
                    "magazine-mac-intel-32g",
                    List.of(tier(1008, 16), tier(32 * KIB, 512), tier(8 * MIB, 32 * KIB), rest(4 * KIB)),
                    8 * MIB),
            new SizeClasses("magazine-ios", List.of(tier(1008, 16), tier(15 * KIB, 512), rest(16 * KIB)), UNLIMITED),
            new SizeClasses("magazine-watch32", List.of(tier(496, 16), tier(15 * KIB, 512), rest(16 * KIB)), UNLIMITED),
            new SizeClasses("jemalloc", List.of(tier(8, 8), tier(128, 16), rest(QUARTERS)), UNLIMITED),
            new SizeClasses(
                    "mimalloc",
                    List.of(
                            tier(8, 8),
                            tier(128, 16),
                            tier(128 * KIB, QUARTERS),
                            tier(512 * KIB, 64 * KIB),
                            tier(8 * MIB, 512 * KIB),
                            tier(32 * MIB, MIB),
                            rest(4 * MIB)),
                    UNLIMITED));

    private Allocators() {}

    /** Every profile, as it behaves on this target with pages of this size. */
    public static List<Allocator> all(Target target, long pageSize) {
        List<Allocator> all = new ArrayList<>(SIZE_CLASSED);
        all.add(new Glibc(target.pointerSize(), target.arch() == Arch.ARMV7 ? 8 : 16, pageSize));
        all.add(new Musl(pageSize));
        return all;
    }

    public static Allocator named(String name, Target target) {
        return named(name, target, 4 * KIB);
    }

    public static Allocator named(String name, Target target, long pageSize) {
        List<Allocator> all = all(target, pageSize);
        return all.stream()
                .filter(profile -> profile.name().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> InputException.unknown(
                        "allocator", name, all.stream().map(Allocator::name).toList()));
    }

    /** The profile assumed for a target that cannot be probed. */
    public static Optional<Allocator> defaultFor(Target target) {
        return Optional.ofNullable(target.defaultAllocator()).map(name -> named(name, target));
    }

    /**
     * The profile that fits what a process answered for each {@link #FINGERPRINT} request.
     *
     * @param goodSize {@code malloc_good_size}, which never includes reuse; null where the process has none
     */
    public static Optional<Allocator> detect(
            LongUnaryOperator blockSize, @Nullable LongUnaryOperator goodSize, Target target, long pageSize) {
        // One rule goes by two names, which only the architecture tells apart.
        String otherName = target.arch() == Arch.X86_64 ? "magazine-mac-arm64" : "magazine-mac-rosetta";
        return all(target, pageSize).stream()
                .filter(profile -> !profile.name().equals(otherName))
                // Any allocator that only repeats the request would pass for musl's.
                .filter(profile -> !(profile instanceof Musl) || target.os() == Os.MUSL)
                .filter(profile -> FINGERPRINT.stream()
                        .allMatch(request -> (goodSize != null && hasExactGoodSize(profile))
                                ? profile.blockSize(request) == goodSize.applyAsLong(request)
                                : profile.reportedSize(request).contains(blockSize.applyAsLong(request))))
                .findFirst();
    }

    /** Only Apple's allocators answer {@code malloc_good_size} with the block. mimalloc exports one that falls short. */
    public static boolean hasExactGoodSize(Allocator profile) {
        return !List.of("glibc", "musl", "jemalloc", "mimalloc").contains(profile.name());
    }

    private static Tier tier(long limit, long step) {
        return new Tier(limit, step);
    }

    private static Tier rest(long step) {
        return new Tier(UNLIMITED, step);
    }
}
