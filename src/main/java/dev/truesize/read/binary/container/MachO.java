package dev.truesize.read.binary.container;

import dev.truesize.target.Arch;
import dev.truesize.target.Os;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One architecture of a Mach-O file: its load commands, and its bytes by the address that they load at. */
public final class MachO implements ObjectFile {
    private static final int MAGIC_64 = 0xfeedfacf;

    /** The first word of 64-bit and 32-bit files, little-endian and big-endian, as read from the left. */
    static final Set<Integer> MAGICS = Set.of(0xcffaedfe, 0xcefaedfe, MAGIC_64, 0xfeedface);

    private static final int MH_OBJECT = 1;
    private static final int MH_DSYM = 10;
    private static final int CPU_TYPE_X86_64 = 0x01000007;
    private static final int CPU_TYPE_ARM64 = 0x0100000c;
    private static final int CPU_TYPE_ARM64_32 = 0x0200000c;
    private static final long MAX_ALLOWANCE = 256L << 20;

    /** What an entry of any list costs: roughly the memory that it takes once read. */
    private static final int ENTRY_COST = 64;

    private static final int LC_SEGMENT = 0x1;
    private static final int LC_SEGMENT_64 = 0x19;

    private static final int LC_UUID = 0x1b;
    private static final int LC_ENCRYPTION_INFO_64 = 0x2c;
    private static final int LC_BUILD_VERSION = 0x32;

    /** The commands that load a library: plain, weak, re-exported, lazy and upward. */
    private static final Set<Integer> LC_LIBRARIES = Set.of(0xc, 0x18, 0x1f, 0x20, 0x23);

    /** {@code LC_VERSION_MIN_} of iOS, tvOS and watchOS. */
    private static final Set<Integer> LC_OLD_DEVICES = Set.of(0x25, 0x2f, 0x30);

    /** iOS, tvOS, watchOS and visionOS. Simulators and Catalyst run on a Mac, with its allocator. */
    private static final Set<Integer> DEVICE_PLATFORMS = Set.of(2, 3, 4, 11);

    /** A range of addresses, and the bytes of the file that are loaded there. */
    public record Segment(long address, long size, long fileOffset, long fileSize) {}

    /** A named part of a segment. */
    public record Section(
            String name, long address, long size, long fileOffset, long relocations, long relocationCount) {}

    private final MemorySegment file;
    private final ByteOrder order;
    private final ByteReader bytes;
    private final int word;
    private final Allowance allowance;
    private final List<Segment> segments = new ArrayList<>();
    private final NavigableMap<Long, Segment> segmentsByAddress = new TreeMap<>();
    private final List<Section> sections = new ArrayList<>();
    private final List<String> libraries = new ArrayList<>();

    /** Where each kind of load command starts. */
    private final Map<Integer, Long> commands = new HashMap<>();

    private @Nullable UUID uuid;

    MachO(MemorySegment file) {
        this.file = file;
        this.order = file.get(ValueLayout.JAVA_BYTE, 0) == (byte) 0xfe ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        this.bytes = MappedFiles.reader(file, 0, order);
        this.word = bytes.s32(0) == MAGIC_64 ? 8 : 4;
        this.allowance = new Allowance(Math.min(MAX_ALLOWANCE, (1 << 20) + 16 * file.byteSize()));
        long at = 24L + word;
        long end = at + bytes.u32(20);
        requireInside(0, end, "its load commands do");
        for (int left = entries(bytes.u32(16)); left > 0; left--) {
            long size = at + 8 <= end ? bytes.u32(at + 4) : 0;
            if (size < 8 || at + size > end) {
                throw new DamageException("a load command has an impossible size");
            }
            // The top bit only tells dyld that it must understand the command.
            readCommand(bytes.s32(at) & Integer.MAX_VALUE, at, size);
            at += size;
        }
    }

    public boolean isArm64OrX86_64() {
        return word == 8 && (bytes.s32(4) == CPU_TYPE_ARM64 || bytes.s32(4) == CPU_TYPE_X86_64);
    }

    /** Reads by offset in the file. */
    public ByteReader bytes() {
        return bytes;
    }

    /** The offset of the first load command of a kind. */
    public Optional<Long> command(int kind) {
        return Optional.ofNullable(commands.get(kind));
    }

    public List<Segment> segments() {
        return segments;
    }

    @Override
    public boolean hasSection(String name) {
        return sections.stream().anyMatch(section -> section.name().equals(name));
    }

    public List<Section> sections() {
        return sections;
    }

    @Override
    public DebugSections debugSections() {
        Map<DebugSection, List<ByteBuffer>> byKind = new EnumMap<>(DebugSection.class);
        for (Section section : sections) {
            // A section's name has room for 16 characters.
            DebugSection.named(section.name().replace("str_offs", "str_offsets"), "__debug_")
                    .ifPresent(kind -> byKind.put(
                            kind, List.of(MappedFiles.section(file, section.fileOffset(), section.size(), order))));
        }
        return new DebugSections(byKind, false, false);
    }

    @Override
    public Target target() {
        if (!isArm64OrX86_64()) {
            return bytes.s32(4) == CPU_TYPE_ARM64_32
                    ? Targets.ARM64_32_WATCHOS
                    : Targets.of(Arch.ofElf(0, word, order == ByteOrder.BIG_ENDIAN), Os.OTHER);
        }
        Long build = commands.get(LC_BUILD_VERSION);
        boolean forDevice = build != null
                ? DEVICE_PLATFORMS.contains(bytes.s32(build + 8))
                : LC_OLD_DEVICES.stream().anyMatch(commands::containsKey);
        return bytes.s32(4) == CPU_TYPE_X86_64
                ? Targets.X86_64_MACOS
                : forDevice ? Targets.ARM64_IOS : Targets.ARM64_MACOS;
    }

    /** What a program shares with its dSYM. */
    public Optional<UUID> uuid() {
        return Optional.ofNullable(uuid);
    }

    public boolean isEncrypted() {
        Long info = commands.get(LC_ENCRYPTION_INFO_64);
        return info != null && bytes.u32(info + 16) != 0;
    }

    public boolean isObjectFile() {
        return bytes.u32(12) == MH_OBJECT;
    }

    public boolean holdsOnlyDebugInfo() {
        return bytes.u32(12) == MH_DSYM;
    }

    public Optional<String> library(int ordinal) {
        return ordinal >= 1 && ordinal <= libraries.size() ? Optional.of(libraries.get(ordinal - 1)) : Optional.empty();
    }

    /** The address of the file's header, which offsets in chained fixups count from. */
    public long base() {
        return segments.stream()
                .filter(segment -> segment.fileOffset() == 0 && segment.fileSize() > 0)
                .mapToLong(Segment::address)
                .findFirst()
                .orElse(0);
    }

    public Segment segmentAt(long address) {
        Map.Entry<Long, Segment> below = segmentsByAddress.floorEntry(address);
        if (below == null || address - below.getKey() >= below.getValue().size()) {
            throw new DamageException("a pointer leads to 0x" + Long.toHexString(address) + ", which is in no segment");
        }
        return below.getValue();
    }

    /** Whether the file has a byte for this address. */
    public boolean holds(long address) {
        Map.Entry<Long, Segment> below = segmentsByAddress.floorEntry(address);
        return below != null
                && address - below.getKey()
                        < Math.min(below.getValue().size(), below.getValue().fileSize());
    }

    /** Where in the file an address lies. */
    public long offsetOf(long address) {
        Segment segment = segmentAt(address);
        if (address - segment.address() >= segment.fileSize()) {
            throw new DamageException(
                    "a pointer leads to 0x" + Long.toHexString(address) + ", which has no bytes in the file");
        }
        return segment.fileOffset() + address - segment.address();
    }

    public long u32(long address) {
        return bytes.u32(offsetOf(address));
    }

    /** A variable that starts as zero may lie in the part of a segment that the file has no bytes for. */
    public long variableU32(long address) {
        Segment segment = segmentAt(address);
        return address - segment.address() < segment.fileSize() ? u32(address) : 0;
    }

    public long u64(long address) {
        return bytes.u64(offsetOf(address));
    }

    /** The string at an offset in the file, charged to the allowance. */
    public String string(long offset) {
        String text = bytes.from(offset).string();
        allowance.spend(text.length());
        return text;
    }

    /** Charges a list to the allowance before it is read, and returns its length. */
    public int entries(long count) {
        allowance.spend((count < 0 || count > MAX_ALLOWANCE ? MAX_ALLOWANCE : count) * ENTRY_COST);
        return (int) count;
    }

    public void requireInside(long offset, long length, String what) {
        if (offset < 0 || length < 0 || length > file.byteSize() - offset) {
            throw new DamageException("the file ends before " + what);
        }
    }

    private void readCommand(int kind, long at, long size) {
        commands.putIfAbsent(kind, at);
        if (kind == LC_UUID) {
            uuid = new UUID(bytes.u64(at + 8), bytes.u64(at + 16));
        } else if (LC_LIBRARIES.contains(kind)) {
            libraries.add(string(at + bytes.u32(at + 8)));
        } else if (kind == (word == 8 ? LC_SEGMENT_64 : LC_SEGMENT)) {
            readSegment(bytes.from(at + 8), at + size);
        }
    }

    private void readSegment(ByteReader in, long end) {
        String name = in.field(16);
        Segment segment = new Segment(in.unsigned(word), in.unsigned(word), in.unsigned(word), in.unsigned(word));
        requireInside(segment.fileOffset(), segment.fileSize(), "its segment " + name + " does");
        in.skip(8);
        int count = entries(in.u32());
        in.skip(4);
        if (segment.address() < 0 || in.at + count * (56L + 3L * word) > end) {
            throw new DamageException("a segment has an impossible address or number of sections");
        }
        segments.add(segment);
        if (segment.size() > 0) {
            segmentsByAddress.put(segment.address(), segment);
        }
        for (; count > 0; count--) {
            String section = in.field(16);
            in.skip(16);
            long address = in.unsigned(word);
            long size = in.unsigned(word);
            long offset = in.u32();
            in.skip(4);
            sections.add(new Section(section, address, size, offset, in.u32(), in.u32()));
            in.skip(8L + word);
        }
    }
}
