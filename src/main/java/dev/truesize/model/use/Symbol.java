package dev.truesize.model.use;

import dev.truesize.model.Location;
import java.util.List;

/**
 * A function or a global variable, where a file declares, defines or refers to it.
 *
 * @param id its USR
 * @param signature its type, in a form that is equal wherever the declarations agree
 * @param types the user's types that the signature mentions, a method's class included
 */
public record Symbol(
        String id,
        String name,
        Role role,
        Linkage linkage,
        String signature,
        List<String> types,
        String path,
        Location location)
        implements Fact {
    /** What this place does with the symbol. */
    public enum Role {
        DECLARES,
        DEFINES,
        REFERS
    }

    /** Who can link to the symbol. */
    public enum Linkage {
        /** Only code that sees the definition: the symbol is static, inline or a template's. */
        PRIVATE,
        EXTERNAL,
        /** An attribute marks the symbol for export from a library. */
        EXPORTED
    }
}
