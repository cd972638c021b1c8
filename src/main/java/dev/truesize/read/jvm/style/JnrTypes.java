package dev.truesize.read.jvm.style;

import static dev.truesize.read.jvm.style.Reflection.ask;
import static dev.truesize.read.jvm.style.Reflection.number;

import dev.truesize.ffm.JavaLayout;

/** JNR's native types, which its runtime sizes for the target. */
record JnrTypes(Reflection jnr) {
    Object runtime() throws ReflectiveOperationException {
        return ask(jnr.type("jnr.ffi.Runtime"), "getSystemRuntime");
    }

    /** The layout of a constant of {@code jnr.ffi.NativeType}. */
    JavaLayout layoutOf(Object nativeType) throws ReflectiveOperationException {
        long size = number(ask(ask(runtime(), "findType", nativeType), "size"));
        return switch (nativeType.toString()) {
            case "SCHAR", "UCHAR" -> Carriers.number("byte", size);
            case "SSHORT", "USHORT" -> Carriers.number("short", size);
            case "SINT", "UINT" -> Carriers.number("int", size);
            case "SLONG", "ULONG", "SLONGLONG", "ULONGLONG" -> Carriers.number("long", size);
            case "FLOAT" -> Carriers.number("float", size);
            case "DOUBLE" -> Carriers.number("double", size);
            case "ADDRESS" -> Carriers.pointer();
            default -> throw new Unreadable("JNR has no size for one of its types on this target");
        };
    }

    static boolean isUnsigned(Object nativeType) {
        return nativeType.toString().startsWith("U");
    }
}
