package dev.truesize.read.binary.objc;

import dev.truesize.model.Declarations;
import dev.truesize.model.InputException;
import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.container.FatFile;
import dev.truesize.read.binary.container.FileKind;
import dev.truesize.read.binary.container.MachO;
import dev.truesize.target.Target;
import dev.truesize.toolchain.process.OutputGuard;
import dev.truesize.toolchain.process.UserFiles;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads executables, libraries and object files, thin or fat. */
public final class ObjCFile {
    private ObjCFile() {}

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
            for (MemorySegment slice : FatFile.slices(content)) {

                if (FileKind.of(slice) == FileKind.ARCHIVE) {
                    throw new InputException(
                            name
                                    + ": this static library has no debug information. Name the program that links it, or its object files");
                }
                MachO image = new MachO(slice);
                if (image.isArm64OrX86_64()) {
                    refuseUnreadable(image, name);
                    byTarget.computeIfAbsent(image.target(), _ -> ObjCClassList.read(image, name));
                }
            }
        } catch (DamageException | IndexOutOfBoundsException | ArithmeticException e) {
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

    private static void refuseUnreadable(MachO image, String name) {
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

    /** Whether it is a program, a library or an object file that can hold classes, as a dSYM or an archive cannot. */
    public static boolean canHoldClasses(MemorySegment file) {
        return FatFile.slices(file).stream()
                .filter(slice -> FileKind.of(slice) == FileKind.MACH_O)
                .map(MachO::new)
                .anyMatch(image -> image.isArm64OrX86_64() && !image.holdsOnlyDebugInfo());
    }
}
