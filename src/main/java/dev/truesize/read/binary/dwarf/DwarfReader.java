package dev.truesize.read.binary.dwarf;

import dev.truesize.input.Purpose;
import dev.truesize.model.InputException;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.declared.Declarations;
import dev.truesize.model.declared.Selection;
import dev.truesize.model.declared.Symbols;
import dev.truesize.model.declared.Unread;
import dev.truesize.read.binary.TypeReader;
import dev.truesize.read.binary.container.Coff;
import dev.truesize.read.binary.container.Elf;
import dev.truesize.read.binary.container.Inventory;
import dev.truesize.read.binary.container.MachO;
import dev.truesize.read.binary.container.ObjectFile;
import dev.truesize.read.binary.container.Part;
import dev.truesize.read.binary.container.SeparateFiles;
import dev.truesize.read.binary.dwarf.unit.Dwarf;
import dev.truesize.read.binary.macho.SymbolTable;
import dev.truesize.target.Target;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Reads the records of compiled files from their debug information. */
public final class DwarfReader implements TypeReader {
    private static final String INFERRED =
            "debug information records no packing, and few alignments, so an alignment here is inferred from the members and their offsets.";
    private static final String NO_RULES =
            "truesize has no rules for this target, so it shows the file's layouts and gives no advice.";

    private final Map<Target, DebugTypes> byTarget = new HashMap<>();
    private final Set<Target> builtByGcc = new HashSet<>();
    private final Path root;
    private final Purpose purpose;

    /** {@code root} is where the system keeps {@code usr/lib/debug}. */
    public DwarfReader(Path root, Purpose purpose) {
        this.purpose = purpose;
        this.root = root;
    }

    @Override
    public Outcome add(Part.Opened part) {
        Part.Place place = part.place();
        SeparateFiles.Found found = place.member() == null && part.object() instanceof Elf elf
                ? new SeparateFiles(place.file(), root).sectionsOf(elf)
                : new SeparateFiles.Found(part.object().debugSections(), null);
        if (!found.sections().describesAnything()) {
            return withoutDebugInfo(part);
        }
        Dwarf dwarf = new Dwarf(found, place, TypeNames::namer);
        boolean accounted = byTarget.computeIfAbsent(
                        part.target(), target -> new DebugTypes(target, UnaryOperator.identity(), purpose))
                .add(
                        dwarf,
                        place.location(),
                        _ -> true,
                        purpose == Purpose.COMPARING ? exportsOf(part.object()).orElse(null) : null);
        if (dwarf.isBuiltByGcc()) {
            builtByGcc.add(part.target());
        }
        // Most archives have members that only hold functions, and whose debug information lacks nothing.
        return accounted || place.member() != null
                ? Outcome.TAKEN
                : new Outcome.NoTypes("its debug information describes no struct, union or class");
    }

    /** The addresses of what a shared library exports, by name. Empty for a program or an object file. */
    private static Optional<Map<String, Long>> exportsOf(ObjectFile object) {
        return switch (object) {
            case Elf elf -> elf.exports();
            case MachO image -> SymbolTable.of(image).exportsOfLibrary();
            case Coff _ -> Optional.empty();
        };
    }

    /** Apple's linker leaves debug information out of a program, so a Mach-O program without any is not refused. */
    private static Outcome withoutDebugInfo(Part.Opened part) {
        String build = "it holds no debug information. Build it with -g";
        return switch (part.object()) {
            case MachO image
            when image.holdsOnlyDebugInfo() ->
                throw new InputException("this dSYM describes no type, and holds no classes. Name the program itself");
            case MachO image
            when image.isArm64OrX86_64() ->
                new Outcome.NoTypes(
                        image.isObjectFile()
                                ? build
                                : "it holds no classes, and structs are read from debug information. Name its .dSYM, or object files built with -g");
            case Coff _ -> throw new InputException("it holds no DWARF. " + Inventory.NO_PDB);
            case MachO _, Elf _ -> throw new InputException(build);
        };
    }

    @Override
    public Types read(Target target, Selection selection) {
        DebugTypes types = byTarget.get(target);
        if (types == null) {
            return Types.none();
        }
        List<NamedRecord> all = types.named().stream().map(DwarfReader::record).toList();
        Predicate<Unread> selected =
                unread -> !(unread instanceof Unread.Type type) || selection.takes(type.names(), true);
        return new Types(
                new Declarations(
                                selection.globs().isEmpty()
                                        ? all
                                        : all.stream()
                                                .filter(record -> selection.takes(record.names(), true))
                                                .toList(),
                                List.of(),
                                types.unread().stream().filter(selected).toList(),
                                Symbols.NONE,
                                all.isEmpty()
                                        ? List.of()
                                        : target.isKnown() ? List.of(INFERRED) : List.of(INFERRED, NO_RULES))
                        .withDetails(types.details()),
                types.objCClasses().stream().filter(selected).toList(),
                selection.globs().isEmpty()
                        ? List.of()
                        : all.stream()
                                .flatMap(record -> record.names().stream())
                                .toList(),
                types.figures(),
                builtByGcc.contains(target));
    }

    private static NamedRecord record(DebugTypes.Named named) {
        return new NamedRecord(
                named.name(),
                named.described().local() ? "" : named.name(),
                named.type(),
                List.copyOf(named.aliases()),
                named.location(),
                NamedRecord.Role.DEBUG_INFO,
                true,
                named.described().caveats());
    }
}
