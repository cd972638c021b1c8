package dev.truesize.read.binary.dwarf;

import dev.truesize.input.Purpose;
import dev.truesize.layout.compiler.CompilerFigures;
import dev.truesize.model.CType;
import dev.truesize.model.Location;
import dev.truesize.model.declared.TypeDetails;
import dev.truesize.model.declared.Unread;
import dev.truesize.read.binary.container.DebugSections;
import dev.truesize.read.binary.container.MappedFiles;
import dev.truesize.read.binary.container.ObjectFile;
import dev.truesize.read.binary.container.Part;
import dev.truesize.read.binary.container.SeparateFiles;
import dev.truesize.read.binary.dwarf.unit.Dwarf;
import dev.truesize.read.binary.dwarf.unit.Entry;
import dev.truesize.target.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The named records in the debug information of some files, for one target. Identical records are merged. Not thread-safe. */
public final class DebugTypes {
    private final CompilerFigures figures = new CompilerFigures();
    private final RecordPool pool;
    private final Target target;
    private final Purpose purpose;
    private final List<TypeDetails> details = new ArrayList<>();
    private final Map<String, List<Named>> byName = new LinkedHashMap<>();
    private final Set<Unread> unread = new LinkedHashSet<>();
    private final Map<String, Unread.Type> objCClasses = new LinkedHashMap<>();

    /**
     * A record with a name.
     *
     * @param type the record, or the typedef that names one with no tag
     * @param aliases its other typedefs
     * @param location of its definition, or else of the first object that describes it
     */
    public record Named(String name, CType type, Described described, Set<String> aliases, Location location) {}

    /** {@code refiner} may add what debug information lacks. It gets a record after those inside it. */
    public DebugTypes(Target target, UnaryOperator<Described> refiner, Purpose purpose) {
        this.purpose = purpose;
        this.target = target;
        this.pool = new RecordPool(figures, refiner);
    }

    /** The figures that the files state, for the records and all inside them. */
    public CompilerFigures figures() {
        return figures;
    }

    public List<Named> named() {
        return byName.values().stream().flatMap(List::stream).toList();
    }

    public TypeDetails details() {
        return TypeDetails.of(details);
    }

    /** The units, entries and types that could not be read. */
    public List<Unread> unread() {
        return List.copyOf(unread);
    }

    /** The Objective-C classes that the objects implement. The runtime places their ivars, so DWARF has no true offsets. */
    List<Unread.Type> objCClasses() {
        return List.copyOf(objCClasses.values());
    }

    /** Adds the records of an object file that was just compiled for this target, from the source files that pass the test. */
    public void addObject(Path object, Predicate<String> inFile) {
        Part.Place place = new Part.Place(object, null, null);
        DebugSections sections = ObjectFile.open(MappedFiles.map(object)).debugSections();
        add(
                new Dwarf(new SeparateFiles.Found(sections, null), place, TypeNames::namer),
                place.location(),
                entry -> inFile.test(entry.path()),
                null);
    }

    /** Returns false if the object gave neither a type nor a loss. Adds nothing if the object turns out to be damaged. */
    boolean add(Dwarf dwarf, Location object, Predicate<Entry> wanted, @Nullable Map<String, Long> exported) {
        TypeListing listing = new TypeListing(dwarf, object, target, pool, wanted, purpose);
        TypeDetails ofObject = listing.details(wanted, exported);
        details.add(ofObject);
        listing.named.forEach(this::merge);
        unread.addAll(listing.unread);
        listing.objCClasses.forEach(one -> objCClasses.putIfAbsent(one.name(), one));
        return !ofObject.enums().isEmpty()
                || !ofObject.typedefs().isEmpty()
                || !listing.named.isEmpty()
                || !listing.unread.isEmpty()
                || !listing.objCClasses.isEmpty();
    }

    private void merge(Named next) {
        List<Named> namesakes = byName.computeIfAbsent(next.name(), _ -> new ArrayList<>(1));
        for (Named known : namesakes) {
            if (known.described().type().isSameAs(next.described().type())) {
                known.aliases().addAll(next.aliases());
                return;
            }
        }
        namesakes.add(next);
    }
}
