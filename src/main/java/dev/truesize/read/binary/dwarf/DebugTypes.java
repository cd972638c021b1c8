package dev.truesize.read.binary.dwarf;

import dev.truesize.layout.compiler.CompilerFigures;
import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.RecordType;
import dev.truesize.read.binary.container.MappedFiles;
import dev.truesize.target.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The named records in the debug information of some files, for one target. Equal ones are one. Not thread-safe. */
public final class DebugTypes {
    private final CompilerFigures figures = new CompilerFigures();
    private final RecordPool pool;
    private final Target target;
    private final Map<String, List<Named>> byName = new LinkedHashMap<>();

    /**
     * A record with a name.
     *
     * @param type the record, or the typedef that names one with no tag
     * @param aliases its other typedefs
     */
    public record Named(String name, CType type, Described described, Set<String> aliases) {}

    /** {@code refiner} may add what debug information lacks. It gets a record after those inside it. */
    public DebugTypes(Target target, UnaryOperator<Described> refiner) {
        this.target = target;
        this.pool = new RecordPool(figures, refiner);
    }

    /** The file's own, for the records and all inside them. */
    public CompilerFigures figures() {
        return figures;
    }

    public List<Named> named() {
        return byName.values().stream().flatMap(List::stream).toList();
    }

    /** Adds those of an object file that was just compiled for this target, from the source files that pass the test. */
    public void addObject(Path object, Predicate<String> inFile) {
        for (DebugFiles.Found found : DebugFiles.open(object, MappedFiles.map(object), object)) {
            add(new Dwarf(found), entry -> inFile.test(entry.index.files().path(entry.number(Attribute.FILE, -1))));
        }
    }

    void add(Dwarf dwarf, Predicate<Entry> wanted) {
        TypeNames names = new TypeNames(dwarf);
        List<Entry> distinct = dwarf.distinctTypes();
        TypeBuilder builder = new TypeBuilder(dwarf, names, distinct, target, pool);
        IdentityHashMap<RecordType, Named> named = new IdentityHashMap<>();
        for (Entry entry : distinct) {
            // The runtime decides where an Objective-C class's ivars lie, so its entry has no true offsets.
            if (Tag.isRecord(entry.tag)
                    && !entry.has(Attribute.OBJC_CLASS)
                    && !names.qualified(entry).isEmpty()
                    && wanted.test(entry)) {
                Described described = builder.record(entry);
                named.put(described.type(), add(CSyntax.spell(described.type()), described.type(), described));
            }
        }
        for (Entry entry : distinct) {
            Entry definition = entry.tag == Tag.TYPEDEF && wanted.test(entry)
                    ? builder.recordBehind(entry.reference(Attribute.TYPE))
                    : null;
            if (definition != null && !definition.has(Attribute.OBJC_CLASS)) {
                addTypedef(entry, names, builder.record(definition), named);
            }
        }
    }

    /** Each template repeats typedefs such as {@code value_type}, which no one calls a type by. */
    private void addTypedef(
            Entry typedef, TypeNames names, Described described, IdentityHashMap<RecordType, Named> named) {
        String name = names.qualified(typedef);
        Named known = named.get(described.type());
        if (name.isEmpty() || name.equals(described.type().tag())) {
            return;
        }
        if (known != null && !name.contains("<")) {
            known.aliases().add(name);
        } else if (known == null && described.type().tag() == null) {
            named.put(
                    described.type(),
                    add(name, new CType.Alias(name, described.type(), LeafTypes.alignment(typedef)), described));
        }
    }

    private Named add(String name, CType type, Described described) {
        List<Named> namesakes = byName.computeIfAbsent(name, _ -> new ArrayList<>(1));
        for (Named known : namesakes) {
            if (known.described().type().isSameAs(described.type())) {
                return known;
            }
        }
        namesakes.add(new Named(name, type, described, new LinkedHashSet<>()));
        return namesakes.getLast();
    }
}
