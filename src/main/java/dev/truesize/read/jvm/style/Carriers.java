package dev.truesize.read.jvm.style;

import dev.truesize.ffm.JavaLayout;
import dev.truesize.read.jvm.sandbox.Substitutes;
import java.lang.classfile.TypeKind;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.List;
import java.util.Map;

/** Layouts for the styles of binding that have no {@code MemoryLayout}. */
final class Carriers {
    /** What a string or a buffer holds. A {@code ByteBuffer} may hold anything. */
    static final Map<Class<?>, Class<?>> ELEMENTS = Map.of(
            String.class, byte.class,
            ShortBuffer.class, short.class,
            IntBuffer.class, int.class,
            LongBuffer.class, long.class,
            FloatBuffer.class, float.class,
            DoubleBuffer.class, double.class);

    private Carriers() {}

    /** A number of {@code size} bytes, that Java holds in a primitive of this name. */
    static JavaLayout number(String carrier, long size) {
        boolean isFloating = carrier.equals("float") || carrier.equals("double");
        return new JavaLayout(
                isFloating ? JavaLayout.Kind.FLOATING : JavaLayout.Kind.INTEGER,
                null,
                size,
                size,
                carrier,
                false,
                1,
                List.of());
    }

    static long sizeInJvm(Class<?> primitive) {
        return switch (TypeKind.from(primitive)) {
            case BOOLEAN, BYTE -> Byte.BYTES;
            case CHAR, SHORT -> Short.BYTES;
            case INT, FLOAT -> Integer.BYTES;
            case LONG, DOUBLE -> Long.BYTES;
            case REFERENCE, VOID -> throw new IllegalArgumentException(primitive + " is no number");
        };
    }

    static JavaLayout pointer() {
        int size = Substitutes.platform().pointerSize();
        return new JavaLayout(JavaLayout.Kind.POINTER, null, size, size, "address", false, 1, List.of());
    }

    static JavaLayout array(JavaLayout element, long length) {
        return new JavaLayout(
                JavaLayout.Kind.SEQUENCE,
                null,
                length * element.size(),
                element.align(),
                "",
                false,
                length,
                List.of(element));
    }

    /** What an array, a buffer or a string of this type points to. Its length is the caller's. */
    static JavaLayout elementsOf(Class<?> type, JavaLayout element) {
        return array(element, 0).withName(type.getSimpleName());
    }
}
