package dev.truesize.read.binary.objc;

import dev.truesize.model.objc.ObjCClassContents;
import dev.truesize.read.binary.container.MachO;
import dev.truesize.read.binary.macho.Pointers;
import java.util.List;
import java.util.stream.Stream;

/** Reads the properties, protocols and methods that a class and its metaclass list. */
record StoredContents(Pointers pointers) {
    private static final int RO_METHODS = 32;
    private static final int RO_PROTOCOLS = 40;
    private static final int RO_PROPERTIES = 64;
    private static final int PROTOCOL_NAME = 8;

    ObjCClassContents read(long readOnly, long metaReadOnly) {
        return new ObjCClassContents(
                Stream.concat(properties(readOnly, false), properties(metaReadOnly, true))
                        .distinct()
                        .toList(),
                protocols(readOnly),
                methods(readOnly),
                methods(metaReadOnly));
    }

    /** A property's attributes end with {@code V} and its ivar, if it has one. */
    private Stream<ObjCClassContents.Property> properties(long readOnly, boolean ofClass) {
        return pointers.list(readOnly + RO_PROPERTIES).mapToObj(entry -> {
            String attributes = pointers.string(entry + Long.BYTES);
            int ivar = attributes.lastIndexOf(",V");
            boolean backed = ivar > attributes.lastIndexOf('"') && ivar > attributes.lastIndexOf('}');
            String why = backed
                    ? ""
                    : ofClass
                            ? "a class property"
                            : (attributes + ",").contains(",D,") ? "@dynamic" : "not synthesized";
            return new ObjCClassContents.Property(
                    pointers.string(entry), ofClass, backed ? attributes.substring(ivar + 2) : null, why);
        });
    }

    private List<String> protocols(long readOnly) {
        return pointers.follow(readOnly + RO_PROTOCOLS).stream()
                .flatMap(list ->
                        pointers.spaced(list + Long.BYTES, pointers.image().u64(list), Long.BYTES))
                .flatMap(entry -> pointers.follow(entry).stream())
                .mapToObj(protocol -> pointers.string(protocol + PROTOCOL_NAME))
                .toList();
    }

    /** Where the list's top bit is set, an entry starts with the distance to a pointer to the selector. */
    private List<String> methods(long readOnly) {
        MachO image = pointers.image();
        boolean relative = pointers.follow(readOnly + RO_METHODS).stream().anyMatch(list -> (int) image.u32(list) < 0);
        return pointers.list(readOnly + RO_METHODS)
                .mapToObj(entry -> pointers.string(relative ? entry + (int) image.u32(entry) : entry))
                .toList();
    }
}
