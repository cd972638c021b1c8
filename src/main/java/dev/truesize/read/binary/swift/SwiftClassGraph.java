package dev.truesize.read.binary.swift;

import dev.truesize.model.Location;
import dev.truesize.model.declared.Declarations;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.model.objc.ObjCClassContents;
import dev.truesize.model.swift.SwiftDeclaration;
import dev.truesize.model.swift.SwiftName;
import dev.truesize.read.binary.objc.ImportedObjCClasses;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes the Objective-C runtime's classes agree with Swift's declarations. On Apple's systems every Swift class is also
 * such a class, but the class list lacks those that are made at run time, and has some only under a mangled name.
 */
public final class SwiftClassGraph {
    private static final String ROOT = "Swift._SwiftObject";
    private static final String MANGLED = "_Tt";

    private final Map<String, ObjCClass> classes = new LinkedHashMap<>();
    private final Map<SwiftName, String> runtimeNames = new HashMap<>();

    private SwiftClassGraph(List<ObjCClass> listedByObjC) {
        listedByObjC.forEach(one -> classes.put(one.name(), one));
    }

    /** Afterwards each Swift class has the class of its {@link SwiftDeclaration#runtimeName}, with all its ancestors. */
    public static Declarations join(Declarations declared) {
        SwiftClassGraph graph = new SwiftClassGraph(declared.classes());
        List<SwiftDeclaration> own = declared.swiftTypes().stream()
                .filter(SwiftClassGraph::isOwnClass)
                .toList();
        Set<String> taken = new HashSet<>();
        own.forEach(one -> graph.runtimeNames.put(one.name(), uniqueName(one, taken)));
        own.forEach(graph::add);
        return declared.withClasses(List.copyOf(graph.classes.values()))
                .withSwiftTypes(declared.swiftTypes().stream()
                        .map(one -> isOwnClass(one) ? one.withRuntimeName(graph.nameOf(one.name())) : one)
                        .toList());
    }

    private static boolean isOwnClass(SwiftDeclaration type) {
        return type.name().kind() == SwiftName.Kind.CLASS && !type.name().isImported();
    }

    private static String uniqueName(SwiftDeclaration type, Set<String> taken) {
        String name = type.classListName() == null || type.classListName().startsWith(MANGLED)
                ? type.name().qualified()
                : type.classListName();
        return taken.add(name) ? name : name + " (" + type.name().namesake() + ")";
    }

    private String nameOf(SwiftName type) {
        return runtimeNames.getOrDefault(type, type.runtimeName());
    }

    private void add(SwiftDeclaration type) {
        ObjCClass listed = type.classListName() == null ? null : classes.remove(type.classListName());
        String name = nameOf(type.name());
        String superclass =
                type.superclass() == null ? ROOT : nameOf(type.superclass().name());
        classes.put(
                name,
                new ObjCClass(
                        name,
                        superclass,
                        listed == null ? ObjCClass.External.SWIFT : listed.storage(),
                        listed == null ? ObjCClassContents.UNKNOWN : listed.contents(),
                        new Location(type.file(), 0),
                        type.listed()));
        if (type.superclass() == null
                || !runtimeNames.containsKey(type.superclass().name())) {
            ImportedObjCClasses.named(superclass, type.file()).forEach(one -> classes.putIfAbsent(one.name(), one));
        }
    }
}
