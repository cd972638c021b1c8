package dev.truesize.read.binary.container;

import dev.truesize.model.InputException;
import dev.truesize.model.Sizes;
import dev.truesize.toolchain.process.UserFiles;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Finds the files that hold a stripped ELF file's debug information, where gdb would. */
public record SeparateFiles(Path file, Path root) {
    private static final String DEBUG_FOLDER = "usr/lib/debug";
    private static final int BUILD_ID_START = 16;
    private static final int MAX_BUILD_ID = 64;
    private static final int CRC_CHUNK = 1 << 30;

    /**
     * The debug information of an object.
     *
     * @param supplement the sections that dwz has moved into a file that several objects share
     */
    public record Found(DebugSections sections, @Nullable DebugSections supplement) {}

    /** The sections of an ELF file, or of its debug file. Refuses a file that has neither. */
    public Found sectionsOf(Elf elf) {
        DebugSections own = elf.debugSections();
        if (own.describesAnything()) {
            return withSupplement(own, elf);
        }
        Path holder = debugFile(elf)
                .orElseThrow(() -> new InputException(
                        "it holds no debug information. Build it with -g and do not strip it, or install or name its debug file"
                                + buildId(elf)
                                        .map(id -> " (build id " + id + ")")
                                        .orElse("")));
        Elf described = new Elf(MappedFiles.map(holder));
        return new SeparateFiles(holder, root).withSupplement(described.debugSections(), described);
    }

    private Found withSupplement(DebugSections sections, Elf elf) {
        return new Found(
                sections,
                supplement(elf)
                        .map(path -> new Elf(MappedFiles.map(path)).debugSections())
                        .orElse(null));
    }

    /** The file with the same build id, or the one that the debug link names if it has the link's checksum. */
    private Optional<Path> debugFile(Elf elf) {
        return buildId(elf)
                .flatMap(this::byBuildId)
                .or(() -> elf.content(".gnu_debuglink").flatMap(this::byLink));
    }

    /** The file into which dwz has moved what several files share; empty if there is none. Refuses one that is missing. */
    private Optional<Path> supplement(Elf elf) {
        Optional<ByteBuffer> gnu = elf.content(".gnu_debugaltlink");
        return gnu.or(() -> elf.content(".debug_sup").filter(link -> link.get(2) == 0))
                .map(link -> {
                    ByteReader in = new ByteReader(link, gnu.isPresent() ? 0 : 3);
                    String name = in.string();
                    Optional<String> id = gnu.map(_ -> hex(link, in.at));
                    // A package that was unpacked in place has its own root.
                    return Stream.concat(
                                    Stream.concat(
                                            Stream.of(real().resolveSibling(name)),
                                            roots().map(top -> top.resolve("./" + name))),
                                    id.flatMap(this::byBuildId).stream())
                            .filter(Files::isRegularFile)
                            .filter(found -> id.isEmpty() || id.equals(buildId(new Elf(MappedFiles.map(found)))))
                            .findFirst()
                            .orElseThrow(() -> new InputException("some of its debug information is in " + name
                                    + ", which is missing or from another build. Install the package that has it"));
                });
    }

    private static Optional<String> buildId(Elf elf) {
        return elf.content(".note.gnu.build-id")
                .map(note -> hex(note, BUILD_ID_START))
                .filter(id -> id.length() > 2);
    }

    private Optional<Path> byBuildId(String id) {
        return id.length() <= 2
                ? Optional.empty()
                : roots().map(top -> top.resolve("%s/.build-id/%s/%s.debug"
                                .formatted(DEBUG_FOLDER, id.substring(0, 2), id.substring(2))))
                        .filter(Files::isRegularFile)
                        .findFirst();
    }

    private Optional<Path> byLink(ByteBuffer link) {
        ByteReader in = new ByteReader(link, 0);
        String name = in.string();
        long checksum = new ByteReader(link, Sizes.alignUp(in.at, 4)).u32();
        Path beside = real().resolveSibling(name);
        return Stream.of(beside, real().resolveSibling(".debug/" + name), root.resolve(DEBUG_FOLDER + beside))
                .filter(found -> Files.isRegularFile(found) && checksum(found) == checksum)
                .findFirst();
    }

    /** The folders above the file, and the system's. */
    private Stream<Path> roots() {
        return Stream.concat(Stream.iterate(real().getParent(), Objects::nonNull, Path::getParent), Stream.of(root));
    }

    private Path real() {
        return UserFiles.realPath(file);
    }

    private static String hex(ByteBuffer bytes, int start) {
        byte[] id = new byte[Math.clamp(bytes.limit() - start, 0, MAX_BUILD_ID)];
        bytes.get(start, id);
        return HexFormat.of().formatHex(id);
    }

    private static long checksum(Path file) {
        MemorySegment content = MappedFiles.map(file);
        CRC32 crc = new CRC32();
        for (long at = 0; at < content.byteSize(); at += CRC_CHUNK) {
            crc.update(content.asSlice(at, Math.min(CRC_CHUNK, content.byteSize() - at))
                    .asByteBuffer());
        }
        return crc.getValue();
    }
}
