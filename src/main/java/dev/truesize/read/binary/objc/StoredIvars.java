package dev.truesize.read.binary.objc;

import static dev.truesize.model.Sizes.bits;

import dev.truesize.layout.Layouts;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.InputException;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.container.MachO;
import dev.truesize.read.binary.macho.Pointers;
import dev.truesize.target.Abi;
import dev.truesize.target.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a class's {@code ivar_t} entries. */
final class StoredIvars {
    private static final int NAME = 8;
    private static final int TYPE = 16;
    private static final int LOG_ALIGNMENT = 24;
    private static final int SIZE = 28;
    private static final int MAX_LOG_ALIGNMENT = 28;
    private static final long WORD_ALIGNMENT = 0xffffffffL;
    private static final Pattern BIT_FIELD = Pattern.compile("b(\\d{1,3})");

    private final Pointers pointers;
    private final MachO image;
    private final Layouts layouts;

    StoredIvars(Pointers pointers) {
        this.pointers = pointers;
        this.image = pointers.image();
        this.layouts = new Layouts(Abi.of(image.target()));
    }

    ObjCClass.Compiled read(String className, long list, long start, long size, boolean swift) {
        if (start > size) {
            throw new DamageException(className + " ends before it starts");
        }
        List<ObjCClass.StoredIvar> ivars = new ArrayList<>();
        long end = 0;
        for (long entry : pointers.list(list).toArray()) {
            // An unnamed bit-field has no offset. The offset takes 8 bytes on x86_64, but the runtime reads 4.
            OptionalLong offset = pointers.follow(entry);
            if (offset.isPresent()) {
                Field field = field(entry);
                long bitOffset = bits(image.variableU32(offset.getAsLong()));
                // Of a bit-field only the first byte is stored. Inside that byte it follows its neighbour.
                bitOffset = field.isBitField() && end / Byte.SIZE == bitOffset / Byte.SIZE ? end : bitOffset;
                long width = field.isBitField() ? field.bitWidth().getAsInt() : bits(image.u32(entry + SIZE));
                if (bitOffset + width > bits(size) || (width > 0 && bitOffset < Math.max(end, bits(start)))) {
                    throw new DamageException(
                            "the ivar " + field.label() + " lies outside " + className + ", or over another");
                }
                end = Math.max(end, bitOffset + width);
                // Swift leaves the offset of an empty member at 0.
                ivars.add(new ObjCClass.StoredIvar(field, width == 0 ? Math.max(end, bits(start)) : bitOffset));
            }
        }
        return new ObjCClass.Compiled(ivars, start, size, swift);
    }

    /** The stored size and alignment always win, as an encoding knows nothing of attributes, vectors or C++. */
    private Field field(long entry) {
        long logAlignment = image.u32(entry + LOG_ALIGNMENT);
        if (logAlignment > MAX_LOG_ALIGNMENT && logAlignment != WORD_ALIGNMENT) {
            throw new DamageException("an ivar has an impossible alignment");
        }
        Shape stored =
                new Shape(image.u32(entry + SIZE), logAlignment == WORD_ALIGNMENT ? Long.BYTES : 1L << logAlignment);
        String name = pointers.string(entry + NAME);
        String encoding = pointers.string(entry + TYPE);
        Matcher width = BIT_FIELD.matcher(encoding);
        Field decoded = (width.matches()
                        ? Optional.of(
                                Field.of(name, unsigned(stored.size())).withBitWidth(Integer.parseInt(width.group(1))))
                        : TypeEncoding.decode(name, encoding))
                .orElseGet(() -> Field.of(name, new CType.Opaque("(not encoded)", stored.size(), stored.align())));
        Shape shape = shapeOf(decoded.type());
        CType type = stored.equals(shape)
                ? decoded.type()
                : shape != null
                                && shape.size() == stored.size()
                                && !(decoded.type().innermost() instanceof RecordType)
                        ? new CType.Alias(decoded.typeName(), decoded.type(), stored.align())
                        : new CType.Opaque(decoded.typeName(), stored.size(), stored.align());
        return decoded.withType(type, decoded.typeName());
    }

    private @Nullable Shape shapeOf(CType type) {
        try {
            return layouts.shapeOf(type);
        } catch (InputException | ArithmeticException _) {
            return null;
        }
    }

    /** A bit-field's encoding holds its width, but not its sign. */
    private static Scalar unsigned(long size) {
        return size == 1
                ? Scalar.UNSIGNED_CHAR
                : size == 2 ? Scalar.UNSIGNED_SHORT : size == 4 ? Scalar.UNSIGNED_INT : Scalar.UNSIGNED_LONG_LONG;
    }
}
