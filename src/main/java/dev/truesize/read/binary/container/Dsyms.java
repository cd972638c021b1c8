package dev.truesize.read.binary.container;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds a program's dSYM where Xcode leaves it: beside the product, or in the dSYMs of an archive or an xcframework. */
public final class Dsyms {
    private Dsyms() {}

    /** The slice that has the UUID of {@code program}, which was read from {@code file}. */
    public static Optional<Part.Opened> near(Path file, MachO program) {
        return places(file.toAbsolutePath().normalize())
                .filter(Files::isRegularFile)
                .flatMap(dsym -> Inventory.of(dsym).stream())
                .flatMap(part -> part instanceof Part.Opened opened
                                && opened.object() instanceof MachO described
                                && described.uuid().equals(program.uuid())
                        ? Stream.of(opened)
                        : Stream.empty())
                .findFirst();
    }

    /** A dSYM is named after the file, or after a bundle that holds the file. */
    private static Stream<Path> places(Path file) {
        List<String> names = Stream.concat(Stream.of(file), foldersAbove(file).filter(Bundles::isBundle))
                .map(product -> product.getFileName() + ".dSYM")
                .toList();
        return foldersAbove(file)
                .flatMap(folder -> Stream.of(folder, folder.resolve("dSYMs")))
                .flatMap(folder -> names.stream().map(folder::resolve))
                .map(dsym -> dsym.resolve("Contents/Resources/DWARF").resolve(file.getFileName()));
    }

    private static Stream<Path> foldersAbove(Path file) {
        return Stream.iterate(file.getParent(), Objects::nonNull, Path::getParent);
    }
}
