package dev.truesize.read.binary.objc;

import dev.truesize.model.Location;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.container.MachO;
import dev.truesize.read.binary.macho.Pointee;
import dev.truesize.read.binary.macho.Pointers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the classes of one image. The offsets are those of {@code objc-runtime-new.h} for 64-bit targets. */
final class ObjCClassList {
    static final String SECTION = "__objc_classlist";

    private static final int CLASS_SUPERCLASS = 8;
    private static final int CLASS_DATA = 32;

    private static final int RO_START = 4;
    private static final int RO_SIZE = 8;
    private static final int RO_NAME = 24;
    private static final int RO_IVARS = 48;
    private static final int RO_ROOT = 1 << 1;
    private static final int RO_HAS_SWIFT_INITIALIZER = 1 << 6;

    /** The low bits of a class's data pointer are flags, and the lowest two mark a Swift class. */
    private static final long DATA_FLAGS = 7;

    private static final long DATA_SWIFT = 3;

    private final MachO image;
    private final Pointers pointers;
    private final Location location;
    private final StoredIvars ivars;
    private final List<ObjCClass> classes = new ArrayList<>();

    private ObjCClassList(MachO image, String file) {
        this.image = image;
        this.pointers = new Pointers(image);
        this.location = new Location(file, 0);
        this.ivars = new StoredIvars(pointers);
    }

    /** The image's own classes, which are listed, and the superclasses that it imports. */
    static List<ObjCClass> read(MachO image, String file) {
        if (image.sections().stream().noneMatch(section -> section.name().equals(SECTION))) {
            return List.of();
        }
        ObjCClassList reader = new ObjCClassList(image, file);
        reader.pointers
                .records(SECTION, Long.BYTES)
                .forEach(entry -> reader.add(reader.pointers.require(entry, "an entry of the class list")));
        return reader.classes;
    }

    private void add(long classObject) {
        long data = dataOf(classObject);
        long readOnly = data & ~DATA_FLAGS;
        String name = nameOf(classObject);
        long flags = image.u32(readOnly);
        String superclass = superclassOf(classObject);
        if (superclass == null && (flags & RO_ROOT) == 0) {
            throw new DamageException(name + " has no superclass, yet is no root class");
        }
        boolean isSwift = (data & DATA_SWIFT) != 0;
        ObjCClass.Storage storage = (flags & RO_HAS_SWIFT_INITIALIZER) != 0
                ? ObjCClass.External.SWIFT
                : ivars.read(
                        name,
                        readOnly + RO_IVARS,
                        image.u32(readOnly + RO_START),
                        image.u32(readOnly + RO_SIZE),
                        isSwift);
        long metaReadOnly = dataOf(pointers.require(classObject, "the metaclass of " + name)) & ~DATA_FLAGS;
        classes.add(new ObjCClass(
                name, superclass, storage, new StoredContents(pointers).read(readOnly, metaReadOnly), location, true));
    }

    private @Nullable String superclassOf(long classObject) {
        return switch (pointers.at(classObject + CLASS_SUPERCLASS)) {
            case Pointee.Null _ -> null;
            case Pointee.Address own -> nameOf(own.value());
            case Pointee.Import imported -> {
                String name = ObjCClassNames.ofSymbol(imported.symbol());
                classes.addAll(ImportedObjCClasses.named(
                        name, image.library(imported.library()).orElse(location.file())));
                yield name;
            }
        };
    }

    private long dataOf(long classObject) {
        return pointers.require(classObject + CLASS_DATA, "the data of a class");
    }

    private String nameOf(long classObject) {
        String name = pointers.string((dataOf(classObject) & ~DATA_FLAGS) + RO_NAME);
        if (name.isEmpty()) {
            throw new DamageException("a class has no name");
        }
        return ObjCClassNames.readable(name);
    }
}
