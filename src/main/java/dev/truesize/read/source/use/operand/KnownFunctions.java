package dev.truesize.read.source.use.operand;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_FunctionDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_Namespace;

import dev.truesize.read.source.parser.Cursor;
import dev.truesize.toolchain.Resources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The functions of the C and C++ libraries whose effect on their arguments is known. Any other is code that was not read. */
public final class KnownFunctions {
    /** The table has a line {@code [role]} before each group of names. A name that ends in {@code *} is a prefix. */
    private static final Map<String, Role> ROLES = parse(Resources.text("known-functions.txt"));

    private static final List<String> PREFIXES =
            ROLES.keySet().stream().filter(name -> name.endsWith("*")).toList();

    /** What a function does with the pointers that it is given. */
    public enum Role {
        ALLOCATES,
        /** It leaves a new block in the pointer that its first argument points to. */
        ALLOCATES_INTO,
        /** It frees a block, or does not follow the pointer. */
        IGNORES_CONTENTS,
        /** It tells how much room there is where a pointer points. */
        MEASURES,
        /** The length is the last argument. */
        FILLS,
        /** Two pointers are followed by a length. */
        COPIES,
        /** It writes the string that is its second argument to its first. */
        COPIES_TEXT,
        /** It reads or writes a run of bytes, whose length is the product of the numbers that follow the pointer. */
        TAKES_BYTES,
        /** It shows the address in a {@code void *}. */
        PRINTS,
        /** It touches the one object that a typed pointer points to. */
        TAKES_ONE_OBJECT,
        /** It fills the pair of file descriptors that its pointer points to. */
        TAKES_TWO_INTS,
        /** It takes an Objective-C object or class, and does not look at its ivars. */
        TAKES_OBJECTS,
        /** A class or function template of {@code std} that only copies, moves and compares objects, or calls their own code. */
        GENERIC,
        /** The same, for a class that runs no code of the user's when it is made or destroyed, unless its elements do. */
        CONTAINER,
        UNKNOWN
    }

    private KnownFunctions() {}

    private static Map<String, Role> parse(String table) {
        Map<String, Role> roles = new HashMap<>();
        Role role = Role.UNKNOWN;
        for (String line : table.lines()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .toList()) {
            if (line.startsWith("[")) {
                role = Role.valueOf(line.substring(1, line.length() - 1));
            } else {
                for (String name : line.split(", ?", -1)) {
                    roles.put(name, role);
                }
            }
        }
        return roles;
    }

    /** A method has the role of its outermost class. */
    public static Role roleOf(Cursor function) {
        List<Cursor> scopes = Stream.iterate(function, scope -> scope.identity() != 0, Cursor::parent)
                .toList();
        Optional<Cursor> namespace = scopes.reversed().stream()
                .filter(scope -> scope.is(CXCursor_Namespace()))
                .findFirst();
        String name = scopes.reversed().stream()
                .filter(Cursor::isRecord)
                .findFirst()
                .orElse(function)
                .name();
        if (namespace.isEmpty()) {
            return function.is(CXCursor_FunctionDecl()) ? lookUp(withoutBuiltinMarks(name)) : Role.UNKNOWN;
        }
        boolean isStandard =
                namespace.get().name().equals("std") || namespace.get().name().equals("__gnu_cxx");
        return isStandard && !UserTypes.isUsers(function) ? lookUp("std::" + name) : Role.UNKNOWN;
    }

    /** The role of a C function, in text that was not parsed. */
    public static Role roleOf(String name) {
        return lookUp(withoutBuiltinMarks(name));
    }

    /** {@code __builtin___memset_chk} is {@code memset}. */
    private static String withoutBuiltinMarks(String name) {
        return name.replaceFirst("^__builtin_(__(?=\\w+_chk$))?", "").replaceFirst("_chk$", "");
    }

    private static Role lookUp(String name) {
        Role role = ROLES.get(name);
        return role != null
                ? role
                : PREFIXES.stream()
                        .filter(prefix -> name.startsWith(prefix.substring(0, prefix.length() - 1)))
                        .map(ROLES::get)
                        .findFirst()
                        .orElse(Role.UNKNOWN);
    }
}
