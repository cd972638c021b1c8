package dev.truesize.read.binary.objc;

import dev.truesize.model.DeclarationMerger;
import dev.truesize.model.Declarations;
import dev.truesize.model.InputException;
import dev.truesize.model.ObjCClass;
import dev.truesize.model.Selection;
import dev.truesize.model.Unread;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.process.Parallel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The classes of several compiled files, such as an app and its frameworks, which inherit from one another. */
public final class Binaries {
    private final Map<Target, List<ObjCClass>> classes = new LinkedHashMap<>();

    private final Map<Target, List<Unread>> unread = new LinkedHashMap<>();

    public Binaries(List<Path> files) {
        Parallel.map(files, ObjCFile::read)
                .forEach(file -> file.forEach((target, found) -> {
                    classes.computeIfAbsent(target, _ -> new ArrayList<>()).addAll(found.classes());
                    unread.computeIfAbsent(target, _ -> new ArrayList<>()).addAll(found.unread());
                }));
    }

    /** The targets that the files hold code for. */
    public List<Target> targets() {
        return Targets.ALL.stream().filter(classes::containsKey).toList();
    }

    /** Every name that a selection could match. */
    public List<String> knownNames() {
        return classes.values().stream()
                .flatMap(List::stream)
                .filter(ObjCClass::listed)
                .flatMap(one -> one.names().stream())
                .toList();
    }

    /** All classes, as one in a source file may inherit from them, with the selected ones listed. */
    public Declarations read(Target target, Selection selection) {
        List<ObjCClass> found = classes.getOrDefault(target, List.of());
        Declarations merged = new DeclarationMerger(UnaryOperator.identity())
                .add(new Declarations(List.of(), found, unread.getOrDefault(target, List.of())))
                .result();
        Set<String> names = merged.classes().stream().map(ObjCClass::name).collect(Collectors.toSet());
        for (ObjCClass one : merged.classes()) {
            if (one.superclass() != null && !names.contains(one.superclass())) {
                throw new InputException(
                        one.location(),
                        "this Mach-O file is damaged: the superclass of " + one.name() + " is not in its class list");
            }
        }
        return merged.withClasses(merged.classes().stream()
                .map(one -> one.withListed(one.listed() && selection.takes(one.names(), true)))
                .toList());
    }
}
