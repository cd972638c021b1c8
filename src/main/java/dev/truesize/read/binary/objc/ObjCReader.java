package dev.truesize.read.binary.objc;

import dev.truesize.layout.compiler.CompilerFigures;
import dev.truesize.model.InputException;
import dev.truesize.model.declared.Declarations;
import dev.truesize.model.declared.Selection;
import dev.truesize.model.identity.DeclarationMerger;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.read.binary.TypeReader;
import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.container.MachO;
import dev.truesize.read.binary.container.Part;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Reads the classes of several compiled files, such as an app and its frameworks, which inherit from one another. */
public final class ObjCReader implements TypeReader {
    /** The lists of classes of today's runtime, and of the one for 32-bit Macs. */
    private static final Set<String> CLASS_SECTIONS = Set.of(ObjCClassList.SECTION, "__class");

    private final Map<Target, DeclarationMerger> byTarget = new HashMap<>();
    private final List<String> knownNames = new ArrayList<>();

    @Override
    public Outcome add(Part.Opened part) {
        if (!(part.object() instanceof MachO image) || image.holdsOnlyDebugInfo()) {
            return Outcome.OTHER_KIND;
        }
        if (!image.isArm64OrX86_64()) {
            if (image.sections().stream().anyMatch(section -> CLASS_SECTIONS.contains(section.name()))) {
                throw new InputException(
                        "its Objective-C classes are not read, as it is no 64-bit code for arm64 or x86_64");
            }
            return Outcome.OTHER_KIND;
        }
        if (image.isEncrypted()) {
            throw new InputException(
                    "this file is encrypted, as App Store downloads are. Use the one from your own build or archive");
        }
        Declarations found = new Declarations(
                List.of(), ObjCClassList.read(image, part.place().location().file()), List.of());
        requireSuperclasses(found.classes());
        byTarget.computeIfAbsent(part.target(), _ -> new DeclarationMerger(UnaryOperator.identity()))
                .add(found);
        found.classes().stream().filter(ObjCClass::listed).forEach(one -> knownNames.addAll(one.names()));
        return found.isEmpty() ? Outcome.OTHER_KIND : Outcome.TAKEN;
    }

    /** Gives all classes, as one in a source file may inherit from any, and lists the selected ones. */
    @Override
    public Types read(Target target, Selection selection) {
        DeclarationMerger merger = byTarget.get(target);
        if (merger == null) {
            return Types.none();
        }
        Declarations merged = merger.result();
        return new Types(
                merged.withClasses(merged.classes().stream()
                        .map(one -> one.withListed(one.listed() && selection.takes(one.names(), true)))
                        .toList()),
                List.of(),
                knownNames,
                new CompilerFigures(),
                false);
    }

    private static void requireSuperclasses(List<ObjCClass> classes) {
        Set<String> names = classes.stream().map(ObjCClass::name).collect(Collectors.toSet());
        for (ObjCClass one : classes) {
            if (one.superclass() != null && !names.contains(one.superclass())) {
                throw new DamageException("the superclass of " + one.name() + " is not in its class list");
            }
        }
    }
}
