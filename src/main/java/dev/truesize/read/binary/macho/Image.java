package dev.truesize.read.binary.macho;

import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** One architecture of a Mach-O file: its load commands, and its bytes by the address that they load at. */
final class Image {
    static final long MAGIC_64 = 0xfeedfacfL;

    private static final int HEADER_SIZE = 32;
    private static final int SEGMENT_SIZE = 72;
    private static final int SECTION_SIZE = 80;
    private static final int MH_OBJECT = 1;
    private static final int MH_DSYM = 10;
    private static final int CPU_TYPE_X86_64 = 0x01000007;
    private static final int CPU_TYPE_ARM64 = 0x0100000c;

    private static final int LC_SYMTAB = 0x2;
    private static final int LC_SEGMENT_64 = 0x19;
    private static final int LC_DYLD_INFO = 0x22;
    private static final int LC_ENCRYPTION_INFO_64 = 0x2c;
    private static final int LC_BUILD_VERSION = 0x32;
    private static final int LC_DYLD_CHAINED_FIXUPS = 0x34;

    /** The commands that load a library: plain, weak, re-exported, lazy and upward. */
    private static final Set<Integer> LC_LIBRARIES = Set.of(0xc, 0x18, 0x1f, 0x20, 0x23);

    /** {@code LC_VERSION_MIN_} of iOS, tvOS and watchOS. */
    private static final Set<Integer> LC_OLD_DEVICES = Set.of(0x25, 0x2f, 0x30);

    /** iOS, tvOS, watchOS and visionOS. Simulators and Catalyst run on a Mac, with its allocator. */
    private static final Set<Integer> DEVICE_PLATFORMS = Set.of(2, 3, 4, 11);

    record Segment(long address, long size, long fileOffset, long fileSize) {}

    record Section(String name, long address, long size, long relocations, long relocationCount) {}

    private final Bytes bytes;
    private final List<Segment> segments = new ArrayList<>();
    private final NavigableMap<Long, Segment> segmentsByAddress = new TreeMap<>();
    private final List<Section> sections = new ArrayList<>();
    private final List<String> libraries = new ArrayList<>();

    /** Where each kind of load command starts. */
    private final Map<Integer, Long> commands = new HashMap<>();

    Image(Bytes bytes) {
        this.bytes = bytes;
        long end = HEADER_SIZE + bytes.u32(20);
        bytes.requireInside(0, end, "its load commands do");
        long at = HEADER_SIZE;
        for (int left = bytes.entries(bytes.u32(16)); left > 0; left--) {
            long size = at + 8 <= end ? bytes.u32(at + 4) : 0;
            if (size < 8 || at + size > end) {
                throw new DamageException("a load command has an impossible size");
            }
            // The top bit only tells dyld that it must understand the command.
            readCommand(bytes.s32(at) & Integer.MAX_VALUE, at, size);
            at += size;
        }
    }

    /** Whether these bytes are a 64-bit file for arm64 or x86_64. */
    static boolean isSupported(Bytes bytes) {
        return bytes.u32(0) == MAGIC_64 && (bytes.s32(4) == CPU_TYPE_ARM64 || bytes.s32(4) == CPU_TYPE_X86_64);
    }

    Bytes bytes() {
        return bytes;
    }

    List<Segment> segments() {
        return segments;
    }

    List<Section> sections() {
        return sections;
    }

    Target target() {
        Long build = commands.get(LC_BUILD_VERSION);
        boolean forDevice = build != null
                ? DEVICE_PLATFORMS.contains(bytes.s32(build + 8))
                : LC_OLD_DEVICES.stream().anyMatch(commands::containsKey);
        return bytes.s32(4) == CPU_TYPE_X86_64
                ? Targets.X86_64_MACOS
                : forDevice ? Targets.ARM64_IOS : Targets.ARM64_MACOS;
    }

    boolean isEncrypted() {
        Long info = commands.get(LC_ENCRYPTION_INFO_64);
        return info != null && bytes.u32(info + 16) != 0;
    }

    boolean isObjectFile() {
        return bytes.u32(12) == MH_OBJECT;
    }

    boolean holdsOnlyDebugInfo() {
        return bytes.u32(12) == MH_DSYM;
    }

    Optional<String> library(int ordinal) {
        return ordinal >= 1 && ordinal <= libraries.size() ? Optional.of(libraries.get(ordinal - 1)) : Optional.empty();
    }

    Symbols symbols() {
        Long table = commands.get(LC_SYMTAB);
        return table == null
                ? new Symbols(bytes, 0, 0, 0)
                : new Symbols(bytes, bytes.u32(table + 8), bytes.u32(table + 12), bytes.u32(table + 16));
    }

    Pointee.Encoding pointers() {
        Long chains = commands.get(LC_DYLD_CHAINED_FIXUPS);
        Long binds = commands.get(LC_DYLD_INFO);
        if (isObjectFile()) {
            return new Relocations(this);
        }
        if (chains != null) {
            return new ChainedFixups(this, bytes.u32(chains + 8));
        }
        if (binds != null) {
            return new ClassicBinds(this, bytes.u32(binds + 16), bytes.u32(binds + 20));
        }
        throw new DamageException(
                "it has classes, but neither binds nor chained fixups, as in a library cut out of the dyld cache");
    }

    /** The address of the file's header, which offsets in chained fixups count from. */
    long base() {
        return segments.stream()
                .filter(segment -> segment.fileOffset() == 0 && segment.fileSize() > 0)
                .mapToLong(Segment::address)
                .findFirst()
                .orElse(0);
    }

    Segment segmentAt(long address) {
        Map.Entry<Long, Segment> below = segmentsByAddress.floorEntry(address);
        if (below == null || address - below.getKey() >= below.getValue().size()) {
            throw new DamageException("a pointer leads to 0x" + Long.toHexString(address) + ", which is in no segment");
        }
        return below.getValue();
    }

    /** Whether the file has a byte for this address. */
    boolean holds(long address) {
        Map.Entry<Long, Segment> below = segmentsByAddress.floorEntry(address);
        return below != null
                && address - below.getKey()
                        < Math.min(below.getValue().size(), below.getValue().fileSize());
    }

    /** Where in the file an address lies. */
    long offsetOf(long address) {
        Segment segment = segmentAt(address);
        if (address - segment.address() >= segment.fileSize()) {
            throw new DamageException(
                    "a pointer leads to 0x" + Long.toHexString(address) + ", which has no bytes in the file");
        }
        return segment.fileOffset() + address - segment.address();
    }

    long u32(long address) {
        return bytes.u32(offsetOf(address));
    }

    long u64(long address) {
        return bytes.u64(offsetOf(address));
    }

    private void readCommand(int kind, long at, long size) {
        commands.putIfAbsent(kind, at);
        if (LC_LIBRARIES.contains(kind)) {
            libraries.add(bytes.string(at + bytes.u32(at + 8)));
        } else if (kind == LC_SEGMENT_64) {
            Segment segment =
                    new Segment(bytes.u64(at + 24), bytes.u64(at + 32), bytes.u64(at + 40), bytes.u64(at + 48));
            bytes.requireInside(
                    segment.fileOffset(), segment.fileSize(), "its segment " + bytes.string(at + 8, 16) + " does");
            int count = bytes.entries(bytes.u32(at + 64));
            if (segment.address() < 0 || SEGMENT_SIZE + (long) count * SECTION_SIZE > size) {
                throw new DamageException("a segment has an impossible address or number of sections");
            }
            segments.add(segment);
            if (segment.size() > 0) {
                segmentsByAddress.put(segment.address(), segment);
            }
            for (long section = at + SEGMENT_SIZE; count > 0; count--, section += SECTION_SIZE) {
                sections.add(new Section(
                        bytes.string(section, 16),
                        bytes.u64(section + 32),
                        bytes.u64(section + 40),
                        bytes.u32(section + 56),
                        bytes.u32(section + 60)));
            }
        }
    }
}
