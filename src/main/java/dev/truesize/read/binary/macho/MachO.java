package dev.truesize.read.binary.macho;

import dev.truesize.model.Declarations;
import dev.truesize.model.InputException;
import dev.truesize.target.Target;
import dev.truesize.toolchain.process.OutputGuard;
import dev.truesize.toolchain.process.UserFiles;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads executables, libraries and object files, thin or fat. */
public final class MachO {
    private static final int FAT = 0xcafebabe;
    private static final int FAT_64 = 0xcafebabf;
    private static final int ARCHIVE = 0x213c6172;

    /** 64-bit, 32-bit and big-endian 32-bit headers, as read from the left. */
    private static final Set<Integer> THIN = Set.of(0xcffaedfe, 0xcefaedfe, 0xfeedface);

    /** A Java class file starts like a fat file, and goes on with a version of at least this. */
    private static final int TOO_MANY_SLICES = 45;

    private MachO() {}

    /** Whether a file's first 8 bytes are those of a Mach-O file. */
    public static boolean recognises(byte[] start) {
        int magic = ByteBuffer.wrap(start).getInt(0);
        return THIN.contains(magic)
                || ((magic == FAT || magic == FAT_64)
                        && Integer.compareUnsigned(ByteBuffer.wrap(start).getInt(4), TOO_MANY_SLICES) < 0);
    }

    /** Of one architecture, if it is arm64 or x86_64. */
    public static Optional<Target> targetOf(MemorySegment slice) {
        Bytes bytes = new Bytes(slice);
        return Image.isSupported(bytes) ? Optional.of(new Image(bytes).target()) : Optional.empty();
    }

    /** The classes of each architecture. */
    public static Map<Target, Declarations> read(Path file) {
        OutputGuard.reading(file);
        try (Arena arena = Arena.ofConfined();
                FileChannel channel = FileChannel.open(file)) {
            return read(channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena), file.toString());
        } catch (IOException e) {
            throw new InputException(file + ": " + UserFiles.describe(e), e);
        }
    }

    static Map<Target, Declarations> read(MemorySegment content, String name) {
        Map<Target, Declarations> byTarget = new LinkedHashMap<>();
        try {
            for (MemorySegment slice : slices(content)) {
                Bytes bytes = new Bytes(slice);
                if (bigEndian(slice, 0) == ARCHIVE) {
                    throw new InputException(
                            name
                                    + ": this static library has no debug information. Name the program that links it, or its object files");
                }
                if (Image.isSupported(bytes)) {
                    Image image = new Image(bytes);
                    refuseUnreadable(image, name);
                    byTarget.computeIfAbsent(image.target(), _ -> ObjCClassList.read(image, name));
                }
            }
        } catch (DamageException | IndexOutOfBoundsException e) {
            throw new InputException(
                    name + ": this Mach-O file is damaged or cut short: "
                            + (e instanceof DamageException ? e.getMessage() : "it refers to bytes past its end"),
                    e);
        }
        if (byTarget.isEmpty()) {
            throw new InputException(name + ": this Mach-O file holds no 64-bit code for arm64 or x86_64");
        }
        return byTarget;
    }

    private static void refuseUnreadable(Image image, String name) {
        if (image.isEncrypted()) {
            throw new InputException(
                    name
                            + ": this file is encrypted, as App Store downloads are. Use the one from your own build or archive");
        }
        if (image.holdsOnlyDebugInfo()) {
            throw new InputException(
                    name + ": this dSYM describes no type, and holds no classes. Name the program itself");
        }
    }

    /** The file itself, or each architecture of a fat one. */
    public static List<MemorySegment> slices(MemorySegment file) {
        int magic = bigEndian(file, 0);
        if (magic != FAT && magic != FAT_64) {
            return List.of(file);
        }
        List<MemorySegment> slices = new ArrayList<>();
        ValueLayout.OfLong wide = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.BIG_ENDIAN);
        for (int i = 0; i < Math.min(bigEndian(file, 4), TOO_MANY_SLICES); i++) {
            long entry = 8 + i * (magic == FAT ? 20L : 32L);
            slices.add(
                    magic == FAT
                            ? file.asSlice(
                                    Integer.toUnsignedLong(bigEndian(file, entry + 8)),
                                    Integer.toUnsignedLong(bigEndian(file, entry + 12)))
                            : file.asSlice(file.get(wide, entry + 8), file.get(wide, entry + 16)));
        }
        return slices;
    }

    private static int bigEndian(MemorySegment file, long at) {
        return file.get(ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.BIG_ENDIAN), at);
    }

    /** Whether it is a program, a library or an object file that can hold classes, as a dSYM or an archive cannot. */
    public static boolean canHoldClasses(MemorySegment file) {
        return slices(file).stream()
                .map(Bytes::new)
                .anyMatch(bytes -> Image.isSupported(bytes) && !new Image(bytes).holdsOnlyDebugInfo());
    }
}
