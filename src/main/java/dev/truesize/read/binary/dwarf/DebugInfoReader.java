package dev.truesize.read.binary.dwarf;

import static java.util.Objects.requireNonNull;

import dev.truesize.layout.compiler.CompilerFigures;
import dev.truesize.model.Declarations;
import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordType;
import dev.truesize.model.Symbols;
import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.container.FileKind;
import dev.truesize.read.binary.container.MappedFiles;
import dev.truesize.read.binary.objc.ObjCFile;
import dev.truesize.report.Words;
import dev.truesize.target.Target;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Reads the records of compiled files from their debug information. */
public final class DebugInfoReader {
    private static final String INFERRED =
            "debug information records no packing, and few alignments, so an alignment here is inferred from the members and their offsets.";

    private final Map<Target, DebugTypes> byTarget = new LinkedHashMap<>();
    private final Map<Target, Set<String>> notes = new HashMap<>();
    private final IdentityHashMap<RecordType, String> firstFiles = new IdentityHashMap<>();
    private final Set<Target> builtByGcc = new HashSet<>();
    private final Path root;

    /** {@code root} is where the system keeps {@code usr/lib/debug}. */
    public DebugInfoReader(Path root) {
        this.root = root;
    }

    /** Returns whether that is all there is to read in it. Refuses a file that has none, unless it is Mach-O. */
    public boolean add(Path file) {
        return add(file, () -> MappedFiles.map(file));
    }

    boolean add(Path file, Supplier<MemorySegment> content) {
        try {
            List<DebugFiles.Found> objects = DebugFiles.open(file, content.get(), root);
            List<DebugFiles.Found> described = objects.stream()
                    .filter(found -> found.sections().describesAnything())
                    .toList();
            described.forEach(this::add);
            for (Target target :
                    described.stream().map(found -> found.target()).distinct().toList()) {
                requireNonNull(byTarget.get(target))
                        .named()
                        .forEach(named ->
                                firstFiles.putIfAbsent(named.described().type(), file.toString()));
                long bare = objects.stream()
                        .filter(found -> found.target().equals(target)
                                && !found.sections().describesAnything())
                        .count();
                if (bare > 0) {
                    note(target, file + ": " + Words.number(bare) + " of its object files have no debug information.");
                }
            }
            return !described.isEmpty()
                    && !(FileKind.of(content.get()) == FileKind.MACH_O && ObjCFile.canHoldClasses(content.get()));
        } catch (InputException e) {
            throw new InputException(file + ": " + e.getMessage(), e);
        } catch (DamageException | IndexOutOfBoundsException | ArithmeticException | IllegalArgumentException e) {
            throw new InputException(
                    file + ": this file is damaged or cut short: "
                            + (e instanceof DamageException ? e.getMessage() : "it refers to bytes past its end"),
                    e);
        }
    }

    private void add(DebugFiles.Found found) {
        Target target = found.target();
        Dwarf dwarf = new Dwarf(found);
        byTarget.computeIfAbsent(target, _ -> new DebugTypes(target, UnaryOperator.identity()))
                .add(dwarf, _ -> true);
        if (dwarf.producers()
                .filter(producer -> !producer.isEmpty() && !producer.startsWith("GNU AS"))
                .limit(1)
                .anyMatch(producer -> producer.startsWith("GNU "))) {
            builtByGcc.add(target);
        }
        note(target, INFERRED);
        if (!target.isKnown()) {
            note(target, "truesize has no rules for this target, so it shows the file's layouts and gives no advice.");
        }
    }

    private void note(Target target, String text) {
        notes.computeIfAbsent(target, _ -> new LinkedHashSet<>()).add(text);
    }

    public Set<Target> targets() {
        return byTarget.keySet();
    }

    public boolean wasBuiltByGcc(Target target) {
        return builtByGcc.contains(target);
    }

    public CompilerFigures figures(Target target) {
        return requireNonNull(byTarget.get(target)).figures();
    }

    /** All records of one of {@link #targets}. */
    public Declarations read(Target target) {
        List<NamedRecord> records = requireNonNull(byTarget.get(target)).named().stream()
                .map(named -> new NamedRecord(
                        named.name(),
                        "",
                        named.type(),
                        List.copyOf(named.aliases()),
                        named.described().path().isEmpty()
                                ? new Location(
                                        requireNonNull(
                                                firstFiles.get(named.described().type())),
                                        0)
                                : new Location(
                                        named.described().path(),
                                        named.described().line()),
                        NamedRecord.Role.DEBUG_INFO,
                        true,
                        named.described().caveats()))
                .toList();
        return new Declarations(
                records, List.of(), List.of(), Symbols.NONE, List.copyOf(notes.getOrDefault(target, Set.of())));
    }
}
