package dev.truesize.read.source.objc;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCIvarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCSynthesizeDecl;

import dev.truesize.model.Caveats;
import dev.truesize.model.Field;
import dev.truesize.model.declared.Selection;
import dev.truesize.model.objc.Ivar;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.model.objc.ObjCClassContents;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.type.TypeReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns the classes of a parse into the model's. */
public final class ObjCClassReader {
    private final ObjCClassScan scan;
    private final TypeReader types;
    private final long pack;
    private final Set<String> defaulted;
    private final ObjCGuesses guesses;
    private final Map<String, List<Ivar>> known = new HashMap<>();
    private final Map<View, List<Ivar>> views = new HashMap<>();

    /** A class as far as the compiler has read it. */
    private record View(String name, long extensions, boolean implemented) {}

    /** The implementations of the {@code defaulted} classes are truesize's own. */
    public ObjCClassReader(
            ObjCClassScan scan, TypeReader types, long pack, Set<String> defaulted, ObjCGuesses guesses) {
        this.guesses = guesses;
        this.scan = scan;
        this.types = types;
        this.pack = pack;
        this.defaulted = defaulted;
    }

    public List<String> knownNames() {
        return scan.classes().stream().map(parts -> parts.name).toList();
    }

    /** The selected classes and their ancestors, and the file's own, which a class in another file may inherit from. */
    public List<ObjCClass> read(Selection selection) {
        Set<String> needed = new HashSet<>();
        List<ObjCClass> classes = new ArrayList<>();
        for (ObjCClassScan.Parts parts : List.copyOf(scan.classes()).reversed()) {
            boolean isOwn = isOwn(parts);
            boolean listed = selection.takes(List.of(parts.name), isOwn)
                    && !(parts.inStandIn && selection.globs().stream().noneMatch(parts.name::equals));
            if (listed || isOwn || needed.contains(parts.name)) {
                String superclass = parts.superclass == null ? null : parts.superclass.name;
                if (superclass != null) {
                    needed.add(superclass);
                }
                ObjCClassContents contents = parts.inStandIn || (parts.inFramework && !listed)
                        ? ObjCClassContents.UNKNOWN
                        : new ObjCContentsReader(parts).read();
                classes.add(new ObjCClass(
                        parts.name,
                        superclass,
                        storage(parts),
                        contents,
                        parts.declaration.location(),
                        listed,
                        parts.inFramework
                                ? Caveats.NONE
                                : guesses.about(
                                        parts, parts.implementation != null && !defaulted.contains(parts.name))));
            }
        }
        return classes.reversed();
    }

    private boolean isOwn(ObjCClassScan.Parts parts) {
        ObjCClassScan.Part implementation = parts.implementation;
        return parts.inProject
                || (implementation != null
                        && !defaulted.contains(parts.name)
                        && implementation
                                .cursor()
                                .owner()
                                .isInNamedFile(implementation.cursor().place()));
    }

    private ObjCClass.Storage storage(ObjCClassScan.Parts parts) {
        ObjCClassScan.Part implementation = parts.implementation;
        if (implementation == null && parts.inFramework) {
            return parts.superclass != null
                    ? ObjCClass.External.FRAMEWORK
                    : new ObjCClass.Declared(ivars(parts), List.of(), pack, ObjCClass.Seen.ROOT_HEADER);
        }
        int position = implementation == null ? Integer.MAX_VALUE - 1 : implementation.position();
        List<List<Ivar>> inherited = new ArrayList<>();
        for (ObjCClassScan.Parts ancestor = parts.superclass; ancestor != null; ancestor = ancestor.superclass) {
            inherited.add(seenBefore(position, ancestor));
        }
        ObjCClass.Seen basis = implementation == null
                ? ObjCClass.Seen.DECLARATION
                : !defaulted.contains(parts.name)
                        ? ObjCClass.Seen.IMPLEMENTATION
                        : parts.isInNamedFile() ? ObjCClass.Seen.INTERFACE : ObjCClass.Seen.INCLUDED_INTERFACE;
        return new ObjCClass.Declared(seenBefore(position + 1, parts), inherited.reversed(), pack, basis);
    }

    /** The compiler lays a class out at the end of its implementation, with whatever it has read by then. */
    private List<Ivar> seenBefore(int position, ObjCClassScan.Parts parts) {
        boolean implemented = parts.implementation != null && parts.implementation.position() < position;
        long extensions = parts.extensions.stream()
                .filter(extension -> extension.position() < position)
                .count();
        return views.computeIfAbsent(
                new View(parts.name, extensions, implemented),
                _ -> List.copyOf(ivars(parts).stream()
                        .filter(ivar -> switch (ivar.origin()) {
                            case INTERFACE -> true;
                            case EXTENSION -> ivar.extension() < extensions;
                            case IMPLEMENTATION, SYNTHESIZED, UNKNOWN -> implemented;
                        })
                        .toList()));
    }

    private List<Ivar> ivars(ObjCClassScan.Parts parts) {
        return known.computeIfAbsent(parts.name, _ -> {
            List<Ivar> ivars = new ArrayList<>(written(parts.declaration, Ivar.Origin.INTERFACE, 0));
            for (int i = 0; i < parts.extensions.size(); i++) {
                ivars.addAll(written(parts.extensions.get(i).cursor(), Ivar.Origin.EXTENSION, i));
            }
            if (parts.implementation != null) {
                ivars.addAll(written(parts.implementation.cursor(), Ivar.Origin.IMPLEMENTATION, 0));
                addSynthesized(parts.implementation.cursor(), ivars);
            }
            return ivars;
        });
    }

    private List<Ivar> written(Cursor block, Ivar.Origin origin, int extension) {
        return block.children(CXCursor_ObjCIvarDecl()).stream()
                .map(ivar -> new Ivar(
                        types.noted(ObjCOwnership.ofIvar(types.field(ivar), ivar), ivar.type()), origin, extension))
                .toList();
    }

    /** libclang lists no synthesized ivar, but each has a {@code @synthesize}, written or implied, that names it. */
    private void addSynthesized(Cursor implementation, List<Ivar> ivars) {
        Set<String> taken =
                ivars.stream().map(ivar -> ivar.field().label()).collect(Collectors.toCollection(HashSet::new));
        for (Cursor synthesis : implementation.children(CXCursor_ObjCSynthesizeDecl())) {
            Cursor backing = ObjCContentsReader.backing(synthesis);
            if (taken.add(backing.name())) {
                ClangType type = backing.type();
                Field field = Field.of(backing.name(), types.read(type, synthesis), types.spelling(type));
                ivars.add(Ivar.of(
                        types.noted(ObjCOwnership.ofProperty(field, synthesis.referenced()), type),
                        Ivar.Origin.SYNTHESIZED));
            }
        }
    }
}
