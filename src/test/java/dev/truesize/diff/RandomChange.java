package dev.truesize.diff;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A random family of types in two versions, which differ by one random edit. The grade comes from the edit alone.
 *
 * @param suffix ends every name of the family, so that many families can share a header
 * @param cause the one type that was edited, as reports name it
 */
record RandomChange(String suffix, Edit edit, String before, String after, String cause) {
    private static final List<String> TYPES = List.of(
            "char %s",
            "short %s",
            "int %s",
            "long %s",
            "unsigned long long %s",
            "float %s",
            "double %s",
            "void *%s",
            "char %s[3]",
            "short %s[2][5]",
            "const char *%s",
            "unsigned %s : 3",
            "unsigned %s : 11",
            "_Bool %s",
            "union { int i; char c[6]; } %s",
            "struct { char a; long b; } %s[2]");

    /** The edits, each with the grade that the manual gives it. */
    enum Edit {
        REMOVE_MEMBER(true),
        INSERT_MEMBER(true),
        SWAP_MEMBERS(true),
        WIDEN_MEMBER(true),
        INT_TO_FLOAT(true),
        DROP_SIGN(true),
        LENGTHEN_ARRAY(true),
        WIDEN_BIT_FIELD(true),
        CHANGE_POINTEE(true),
        RAISE_ALIGNMENT(true),
        CHANGE_MEMBERS_SIGNATURE(true),
        CHANGE_TYPEDEFS_SIGNATURE(true),
        SWAP_ENUMERATORS(true),
        REMOVE_ENUMERATOR(true),
        REMOVE_TYPE(true),
        ADD_TYPE(false),
        APPEND_ENUMERATOR(false),
        RENAME_ENUMERATOR(false),
        RENAME_MEMBER(false),
        RENAME_TYPE(false),
        USE_TYPEDEF(false),
        USE_RESERVED(false);

        final boolean breaks;

        Edit(boolean breaks) {
            this.breaks = breaks;
        }
    }

    /** Three structs that hold one another, an enum, a callback, and a struct that nothing uses. A {@code @} stands for the suffix. */
    private static final class Family {
        final List<List<String>> structs = new ArrayList<>();
        final List<String> tags = new ArrayList<>(List.of("inner@", "middle@", "outer@"));
        final List<String> attributes = new ArrayList<>(List.of("", "", ""));
        final List<String> enumerators = new ArrayList<>();
        final List<String> others = new ArrayList<>(List.of("struct lone@ { int alone@; } lone_variable@;"));
        String parameters = "int, void *";

        Family(Random random) {
            IntStream.range(0, 2 + random.nextInt(5)).forEach(i -> enumerators.add("E" + i + "@"));
            for (int i = 0; i < tags.size(); i++) {
                List<String> members = new ArrayList<>();
                IntStream.range(0, 2 + random.nextInt(6))
                        .forEach(n -> members.add(
                                TYPES.get(random.nextInt(TYPES.size())).formatted("m" + n + "@")));
                members.addAll(
                        i == 0
                                ? List.of("enum kind@ kind", "visit@ visit")
                                : List.of("struct # held" + (random.nextBoolean() ? "" : "[2]")));
                Collections.shuffle(members, random);
                structs.add(members);
            }
        }

        String source(String suffix) {
            StringBuilder text =
                    new StringBuilder("typedef int count@;\ntypedef void (*visit@)(" + parameters + ");\n");
            text.append("enum kind@ { ").append(String.join(", ", enumerators)).append(" };\n");
            for (int i = 0; i < tags.size(); i++) {
                String members = structs.get(i).stream()
                        .map(member -> "    " + member + ";\n")
                        .collect(Collectors.joining());
                text.append("struct %s%s {\n%s} variable%s@;\n"
                        .formatted(
                                attributes.get(i),
                                tags.get(i),
                                i == 0 ? members : members.replace("#", tags.get(i - 1)),
                                i));
            }
            return (text + String.join("\n", others) + "\n").replace("@", suffix);
        }
    }

    static RandomChange of(long seed, Edit edit) {
        Family was = new Family(new Random(seed));
        Family now = new Family(new Random(seed));
        String suffix = "_" + seed + "_";
        String cause = apply(edit, was, now, new Random(~seed));
        return new RandomChange(suffix, edit, was.source(suffix), now.source(suffix), cause.replace("@", suffix));
    }

    /** Returns the name of the type that it edited. */
    private static String apply(Edit edit, Family was, Family now, Random random) {
        int chosen = random.nextInt(was.tags.size());
        int at = random.nextInt(was.structs.get(chosen).size() + 1);
        List<String> members = memberEdit(edit);
        if (!members.isEmpty()) {
            was.structs.get(chosen).addAll(at, members.getFirst().isEmpty() ? List.of() : List.of(members.getFirst()));
            now.structs.get(chosen).addAll(at, members.getLast().isEmpty() ? List.of() : List.of(members.getLast()));
            return "struct " + was.tags.get(chosen);
        }
        int enumerator = random.nextInt(was.enumerators.size() - 1);
        switch (edit) {
            case RAISE_ALIGNMENT -> now.attributes.set(chosen, "__attribute__((aligned(32))) ");
            case RENAME_TYPE -> now.tags.set(chosen, "renamed@");
            case CHANGE_TYPEDEFS_SIGNATURE ->
                now.parameters =
                        List.of("int", "short, void *", "int, void *, ...").get(random.nextInt(3));
            case SWAP_ENUMERATORS -> Collections.swap(now.enumerators, enumerator, enumerator + 1);
            case REMOVE_ENUMERATOR -> now.enumerators.remove(enumerator + random.nextInt(2));
            case APPEND_ENUMERATOR -> now.enumerators.add("LAST@");
            case RENAME_ENUMERATOR -> now.enumerators.set(enumerator, "RENAMED@");
            case REMOVE_TYPE -> now.others.clear();
            case ADD_TYPE -> now.others.add("struct fresh@ { char first@; } fresh_variable@;");
            default -> throw new IllegalArgumentException(edit.name());
        }
        return switch (edit) {
            case RAISE_ALIGNMENT, RENAME_TYPE -> "struct " + was.tags.get(chosen);
            case CHANGE_TYPEDEFS_SIGNATURE -> "typedef visit@";
            case REMOVE_TYPE -> "struct lone@";
            case ADD_TYPE -> "struct fresh@";
            default -> "enum kind@";
        };
    }

    /** The old and the new text of what goes among a struct's members; empty for an edit of another kind. */
    private static List<String> memberEdit(Edit edit) {
        return switch (edit) {
            case REMOVE_MEMBER -> List.of("char x", "");
            case INSERT_MEMBER -> List.of("", "char x");
            case SWAP_MEMBERS -> List.of("int x; int y", "int y; int x");
            case WIDEN_MEMBER -> List.of("short x", "int x");
            case INT_TO_FLOAT -> List.of("int x", "float x");
            case DROP_SIGN -> List.of("short x", "unsigned short x");
            case LENGTHEN_ARRAY -> List.of("char x[5]", "char x[6]");
            case WIDEN_BIT_FIELD -> List.of("unsigned x : 2", "unsigned x : 3");
            case CHANGE_POINTEE -> List.of("int *x", "double *x");
            case CHANGE_MEMBERS_SIGNATURE -> List.of("int (*x)(char)", "void (*x)(char)");
            case RENAME_MEMBER -> List.of("long x", "long y");
            case USE_TYPEDEF -> List.of("int x", "count@ x");
            case USE_RESERVED -> List.of("int reserved[4]", "float x; int reserved[3]");
            default -> List.of();
        };
    }
}
