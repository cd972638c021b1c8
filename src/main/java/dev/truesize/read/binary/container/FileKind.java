package dev.truesize.read.binary.container;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.truesize.model.InputException;
import dev.truesize.toolchain.process.UserFiles;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** The kinds of compiled file, as their first bytes tell them. */
public enum FileKind {
    ELF,
    MACH_O,
    COFF,
    ARCHIVE,
    /** An archive that only names its members. */
    THIN_ARCHIVE,
    PDB,
    BITCODE,
    /** Source, or anything else. */
    OTHER;

    private static final int START = 16;

    public static FileKind of(Path file) {
        if (!Files.isRegularFile(file)) {
            return OTHER;
        }
        try (InputStream stream = Files.newInputStream(file)) {
            return of(MemorySegment.ofArray(stream.readNBytes(START)));
        } catch (IOException e) {
            throw new InputException(file + ": " + UserFiles.describe(e), e);
        }
    }

    public static FileKind of(MemorySegment content) {
        byte[] start = Arrays.copyOf(
                content.asSlice(0, Math.min(START, content.byteSize())).toArray(ValueLayout.JAVA_BYTE), START);
        String text = new String(start, ISO_8859_1);
        if (text.startsWith("\177ELF")) {
            return ELF;
        }
        if (text.startsWith("!<arch>\n") || text.startsWith("!<thin>\n")) {
            return text.charAt(2) == 'a' ? ARCHIVE : THIN_ARCHIVE;
        }
        // Apple's targets wrap bitcode in a header.
        if (text.startsWith("BC\300\336") || text.startsWith("\336\300\027\013")) {
            return BITCODE;
        }
        if (text.equals("Microsoft C/C++ ")) {
            return PDB;
        }
        return MachO.MAGICS.contains(ByteBuffer.wrap(start).getInt())
                        || FatFile.recognises(MemorySegment.ofArray(start))
                ? MACH_O
                : Coff.recognises(start) ? COFF : OTHER;
    }
}
