package dev.truesize.read.binary.swift;

import dev.truesize.layout.compiler.CompilerFigures;
import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import dev.truesize.model.declared.Declarations;
import dev.truesize.model.declared.Selection;
import dev.truesize.model.declared.Unread;
import dev.truesize.model.swift.SwiftDeclaration;
import dev.truesize.model.swift.SwiftName;
import dev.truesize.read.binary.TypeReader;
import dev.truesize.read.binary.container.Dsyms;
import dev.truesize.read.binary.container.MachO;
import dev.truesize.read.binary.container.Part;
import dev.truesize.target.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/** Reads the Swift types of several compiled files, such as an app and its frameworks, which use one another's. */
public final class SwiftReader implements TypeReader {
    /** Where ELF files, Windows programs and Windows objects list their Swift types. */
    private static final List<String> TYPE_SECTIONS_OF_OTHER_SYSTEMS =
            List.of("swift5_type_metadata", ".sw5tymd", ".sw5tymd$B");

    private final List<Image> images = new ArrayList<>();

    /** A dSYM has the symbols that were stripped from the image of its UUID. */
    private final Map<UUID, MachO> dsyms = new HashMap<>();

    /** Each object file of a module has private types of its own, so those are numbered across the objects of one build. */
    private final Map<Build, Map<String, Integer>> namesakesInObjects = new HashMap<>();

    private record Image(MachO machO, Part.Place place, List<SwiftDeclaration> types) {}

    /** The objects for one target in an archive, or loose in a folder. */
    private record Build(Target target, Path archiveOrFolder) {
        static Build of(MachO object, Part.Place place) {
            return new Build(
                    object.target(), place.member() == null ? place.file().resolveSibling("") : place.file());
        }
    }

    @Override
    public Outcome add(Part.Opened part) {
        if (TYPE_SECTIONS_OF_OTHER_SYSTEMS.stream().anyMatch(part.object()::hasSection)) {
            throw new InputException(
                    "its Swift types are not read, as it is no Mach-O file. Name a build for one of Apple's systems");
        }
        if (!(part.object() instanceof MachO image) || image.isEncrypted()) {
            return Outcome.OTHER_KIND;
        }
        if (image.holdsOnlyDebugInfo()) {
            image.uuid().ifPresent(uuid -> addDsym(uuid, image));
            return Outcome.OTHER_KIND;
        }
        SwiftVersion version = SwiftVersion.of(image);
        if (version == SwiftVersion.BEFORE_STABLE_ABI) {
            throw new InputException(
                    "its Swift types are not read, as it was built before Swift 5. Build it with a later Swift");
        }
        // Swift lists every type, with or without -g, so an object file that lists none lacks nothing.
        Outcome withoutTypes =
                version == SwiftVersion.STABLE_ABI && image.isObjectFile() ? Outcome.TAKEN : Outcome.OTHER_KIND;
        if (image.sections().stream().noneMatch(SwiftReader::listsDeclarations)) {
            return withoutTypes;
        }
        if (!image.isArm64OrX86_64()) {
            throw new InputException("its Swift types are not read, as it is no 64-bit code for arm64 or x86_64");
        }
        Image read = readImage(image, part.place(), () -> dsymOf(image, part.place()));
        images.add(read);
        return read.types().isEmpty() ? withoutTypes : Outcome.TAKEN;
    }

    private Image readImage(MachO image, Part.Place place, Supplier<Optional<MachO>> dsym) {
        Map<String, Integer> namesakes = image.isObjectFile()
                ? namesakesInObjects.computeIfAbsent(Build.of(image, place), _ -> new HashMap<>())
                : new HashMap<>();
        return new Image(
                image,
                place,
                Descriptors.read(
                        image,
                        new AccessorNames(image, dsym),
                        namesakes,
                        place.location().file()));
    }

    private Optional<MachO> dsymOf(MachO image, Part.Place place) {
        return image.uuid()
                .flatMap(uuid -> Optional.ofNullable(dsyms.get(uuid))
                        .or(() -> Dsyms.near(place.file(), image).map(dsym -> (MachO) dsym.object())));
    }

    private void addDsym(UUID uuid, MachO dsym) {
        images.replaceAll(image -> image.machO().uuid().equals(Optional.of(uuid))
                ? readImage(image.machO(), image.place(), () -> Optional.of(dsym))
                : image);
        dsyms.put(uuid, dsym);
    }

    /** Gives all types, as a selected one may hold any. Imported C types are to Swift what those of included headers are to C. */
    @Override
    public Types read(Target target, Selection selection) {
        Map<SwiftName, SwiftDeclaration> types = new LinkedHashMap<>();
        List<Unread> unread = new ArrayList<>();
        images.stream()
                .filter(image -> image.machO().target().equals(target))
                .flatMap(image -> image.types().stream())
                .forEach(one -> merge(one, types)
                        .filter(_ -> selection.takes(one.names(), true))
                        .ifPresent(unread::add));
        return new Types(
                new Declarations(List.of(), List.of(), unread)
                        .withSwiftTypes(types.values().stream()
                                .map(one -> one.withListed(one.listed()
                                        && selection.takes(
                                                one.names(), !one.name().isImported())))
                                .toList()),
                List.of(),
                types.values().stream()
                        .filter(SwiftDeclaration::listed)
                        .flatMap(one -> one.names().stream())
                        .toList(),
                new CompilerFigures(),
                false);
    }

    /** Every image has its own copy of the C types that it uses, and a module may be linked into several. Returns what is lost. */
    private static Optional<Unread> merge(SwiftDeclaration next, Map<SwiftName, SwiftDeclaration> types) {
        SwiftDeclaration known = types.putIfAbsent(next.name(), next);
        if (known == null || !next.listed()) {
            return Optional.empty();
        }
        if (next.name().isImported()) {
            types.put(next.name(), known.listed() ? known : next);
            return Optional.empty();
        }
        return agree(known, next)
                ? Optional.empty()
                : Optional.of(new Unread.Type(
                        next.names(), new Location(next.file(), 0), "another type of this name is in " + known.file()));
    }

    private static boolean agree(SwiftDeclaration one, SwiftDeclaration other) {
        return one.members().equals(other.members())
                && Objects.equals(one.superclass(), other.superclass())
                && (one.figures() == null
                        || other.figures() == null
                        || one.figures().equals(other.figures()));
    }

    private static boolean listsDeclarations(MachO.Section section) {
        return Descriptors.TYPE_SECTIONS.contains(section.name())
                || section.name().equals(Descriptors.PROTOCOL_SECTION);
    }
}
