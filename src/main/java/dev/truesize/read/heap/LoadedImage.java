package dev.truesize.read.heap;

import dev.truesize.heap.HeapRecording;
import dev.truesize.model.InputException;
import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.container.Dsyms;
import dev.truesize.read.binary.container.Elf;
import dev.truesize.read.binary.container.ElfSymbols;
import dev.truesize.read.binary.container.Inventory;
import dev.truesize.read.binary.container.MachO;
import dev.truesize.read.binary.container.Part;
import dev.truesize.read.binary.container.SeparateFiles;
import dev.truesize.read.binary.dwarf.DebugCode;
import dev.truesize.read.binary.dwarf.DebugType;
import dev.truesize.read.binary.macho.SymbolTable;
import dev.truesize.target.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A program or a library that the process had loaded: its symbols, and its debug information if it has any. */
public final class LoadedImage {
    /** A vtable's first function follows the offset to the top and the type's information. */
    private static final int VTABLE_HEADER = 16;

    private final HeapRecording.Image image;
    private final Map<Long, DebugCode.Call> calls = new HashMap<>();
    private @Nullable ElfSymbols symbols;
    private final Map<Long, String> machOSymbols = new HashMap<>();
    private @Nullable DebugCode code;
    private String whyNoTypes = "it holds no debug information. Build it with -g";

    /** The debug files of the system's libraries are large and name none of the user's types, so they are not looked for. */
    LoadedImage(HeapRecording.Image image, Target target, Path root) {
        this.image = image;
        if (image.file().toFile().lastModified() != image.modifiedMillis()) {
            whyNoTypes = "its file was replaced or deleted during the run. Run the program again";
            return;
        }
        try {
            DamageException.refusing(() -> partFor(image.file(), target).map(part -> open(part, root)));
        } catch (InputException e) {
            whyNoTypes = String.valueOf(e.getMessage());
        }
    }

    private static Optional<Part.Opened> partFor(Path file, Target target) {
        return Inventory.of(file).stream()
                .flatMap(part ->
                        part instanceof Part.Opened opened && opened.target().arch() == target.arch()
                                ? Stream.of(opened)
                                : Stream.empty())
                .findFirst();
    }

    private boolean open(Part.Opened part, Path root) {
        if (part.object() instanceof Elf elf) {
            symbols = new ElfSymbols(elf);
            if (!isSystemLibrary()) {
                code = new DebugCode(new SeparateFiles(image.file(), root).sectionsOf(elf), part);
            }
        } else if (part.object() instanceof MachO program) {
            SymbolTable.of(program).exported().forEach((name, address) -> machOSymbols.put(address, name.substring(1)));
            whyNoTypes = "it has no .dSYM of the same build beside it. Build it with -g, and run dsymutil on it";
            code = Dsyms.near(image.file(), program)
                    .map(dsym ->
                            new DebugCode(new SeparateFiles.Found(dsym.object().debugSections(), null), dsym))
                    .orElse(null);
        }
        return code != null;
    }

    public Path file() {
        return image.file();
    }

    public boolean isSystemLibrary() {
        return Stream.of("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/System").anyMatch(image.file()::startsWith)
                && isLibrary();
    }

    private boolean isLibrary() {
        String name = String.valueOf(image.file().getFileName());
        return name.contains(".so") || name.endsWith(".dylib") || image.file().startsWith("/System");
    }

    /** Empty if the image has debug information. */
    public Optional<String> whyNoTypes() {
        return code == null ? Optional.of(whyNoTypes) : Optional.empty();
    }

    /** Those of these symbols that the image defines. */
    public Set<String> defined(Set<String> names) {
        return symbols == null
                ? Set.of()
                : symbols.names().filter(names::contains).collect(Collectors.toSet());
    }

    /** Damage that shows only now costs the image its types, and not the run its profile. */
    DebugCode.Call callBefore(long returnAddress) {
        DebugCode known = code;
        try {
            return known == null
                    ? DebugCode.Call.UNKNOWN
                    : calls.computeIfAbsent(
                            returnAddress,
                            _ -> DamageException.refusing(() -> known.callBefore(returnAddress - image.bias())));
        } catch (InputException e) {
            code = null;
            whyNoTypes = String.valueOf(e.getMessage());
            return DebugCode.Call.UNKNOWN;
        }
    }

    /** Whether the address is in a library's {@code operator new}, or in Apple's allocator. */
    boolean isAllocatorAt(long address) {
        String file = String.valueOf(image.file().getFileName());
        return file.equals("libsystem_malloc.dylib")
                || file.equals("libc++abi.dylib")
                || symbolAround(address)
                        .filter(symbol -> symbol.name().startsWith("_Znw")
                                || symbol.name().startsWith("_Zna"))
                        .isPresent();
    }

    /** For code without debug information. */
    String describe(long address) {
        long inFile = address - image.bias();
        return symbolAround(address)
                .map(symbol -> "%s+0x%x in %s"
                        .formatted(
                                symbol.name(),
                                inFile - symbol.address(),
                                image.file().getFileName()))
                .orElse("%s+0x%x".formatted(image.file().getFileName(), inFile));
    }

    private Optional<ElfSymbols.Symbol> symbolAround(long address) {
        return symbols == null ? Optional.empty() : symbols.around(address - image.bias());
    }

    /** What the global pointer at an address points to. */
    List<DebugType> pointeesAt(long address) {
        return code == null ? List.of() : code.pointeesAt(address - image.bias());
    }

    /** The class whose objects start with this word. */
    Optional<DebugType> classWithVtable(long word) {
        DebugCode known = code;
        return known == null
                ? Optional.empty()
                : symbolAround(word - 1)
                        .map(ElfSymbols.Symbol::name)
                        .or(() -> Optional.ofNullable(machOSymbols.get(word - image.bias() - VTABLE_HEADER)))
                        .flatMap(LoadedImage::classOfVtable)
                        .flatMap(known::recordNamed);
    }

    /** Demangles {@code _ZTV5Shape} and {@code _ZTVN3geo5ShapeE}. Empty for a template, and for any other symbol. */
    private static Optional<String> classOfVtable(String symbol) {
        if (!symbol.startsWith("_ZTV")) {
            return Optional.empty();
        }
        boolean isNested = symbol.startsWith("_ZTVN");
        String rest = symbol.substring(isNested ? "_ZTVN".length() : "_ZTV".length());
        List<String> names = new ArrayList<>();
        Pattern length = Pattern.compile("\\d{1,4}");
        for (Matcher next = length.matcher(rest); next.lookingAt(); next = length.matcher(rest)) {
            int end = Math.min(rest.length(), next.end() + Integer.parseInt(next.group()));
            names.add(rest.substring(next.end(), end).replace("_GLOBAL__N_1", "(anonymous namespace)"));
            rest = rest.substring(end);
        }
        return rest.equals(isNested ? "E" : "") ? Optional.of(String.join("::", names)) : Optional.empty();
    }
}
