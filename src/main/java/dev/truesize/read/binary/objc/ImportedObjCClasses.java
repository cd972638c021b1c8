package dev.truesize.read.binary.objc;

import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.Location;
import dev.truesize.model.Scalar;
import dev.truesize.model.objc.Ivar;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.model.objc.ObjCClassContents;
import java.util.List;
import java.util.Map;

/** What can be said of a superclass that another file defines. */
public final class ImportedObjCClasses {
    private static final Field ISA = Field.of("isa", CType.Pointer.PLAIN, "Class");

    /** The root classes, whose ivars are part of the ABI. */
    private static final Map<String, List<Field>> ROOTS = Map.of(
            "NSObject",
            List.of(ISA),
            "NSProxy",
            List.of(ISA),
            "Swift._SwiftObject",
            List.of(ISA, Field.of("refCounts", Scalar.UNSIGNED_LONG)));

    private ImportedObjCClasses() {}

    /** The class, after the root that it is assumed to have. */
    public static List<ObjCClass> named(String name, String library) {
        Location location = new Location(library, 0);
        List<Field> root = ROOTS.get(name);
        if (root == null) {
            return List.of(
                    named("NSObject", "/usr/lib/libobjc.A.dylib").getFirst(),
                    new ObjCClass(
                            name,
                            "NSObject",
                            ObjCClass.External.FRAMEWORK,
                            ObjCClassContents.UNKNOWN,
                            location,
                            false));
        }
        List<Ivar> ivars = root.stream()
                .map(field -> Ivar.of(field, Ivar.Origin.INTERFACE))
                .toList();
        return List.of(new ObjCClass(
                name,
                null,
                new ObjCClass.Declared(ivars, List.of(), CType.NATURAL, ObjCClass.Seen.ROOT_HEADER),
                ObjCClassContents.UNKNOWN,
                location,
                false));
    }
}
