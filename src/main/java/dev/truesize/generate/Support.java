package dev.truesize.generate;

import com.palantir.javapoet.ClassName;
import dev.truesize.toolchain.Resources;

/** The classes that are copied beside the generated ones, and that those call. */
enum Support {
    MEMBER("NativeMember"),
    CALLS("NativeCalls"),
    CALL_STATE("NativeCallState");

    private final String simpleName;

    Support(String simpleName) {
        this.simpleName = simpleName;
    }

    String simpleName() {
        return simpleName;
    }

    ClassName beside(ClassName generated) {
        return generated.peerClass(simpleName);
    }

    /** The class's source, without a package declaration. */
    String source() {
        return Resources.text("generate/" + simpleName + ".java");
    }
}
