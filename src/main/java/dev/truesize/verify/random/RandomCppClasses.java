package dev.truesize.verify.random;

import static java.util.stream.Collectors.joining;

import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;

/** Makes C++ hierarchies that exercise every rule of both ABIs. One seed gives one sequence. */
public final class RandomCppClasses {
    private static final List<String> SCALARS = List.of(
            "char", "char", "bool", "short", "int", "long", "long long", "float", "double", "long double", "void *");
    private static final List<String> INTEGERS = List.of("char", "short", "int", "unsigned", "long long");

    /** Each has the class's name for its {@code @}. */
    private static final List<String> SPECIAL_MEMBERS = List.of(
            "@();",
            "@() = default;",
            "@(int);",
            "@(const @ &);",
            "@(const @ &) = delete;",
            "~@();",
            "~@() = default;",
            "@ &operator=(const @ &);",
            "@ &operator=(@ &&);",
            "template <class T> @(T, T);",
            "void method();",
            "static int shared;");

    private static final int HIERARCHY_SIZE = 8;

    private final Random random;
    private final Target target;
    private final List<Made> hierarchy = new ArrayList<>();
    private int names;

    /** A class that later ones can use, and the virtual functions that it has. */
    private record Made(String name, Set<String> functions) {}

    public RandomCppClasses(long seed, Target target) {
        this.random = new Random(seed);
        this.target = target;
    }

    /** A file of this many classes. Each hierarchy is a paragraph that needs only the first. */
    public String source(int count) {
        StringBuilder source = new StringBuilder("template <class T> struct Box : T { char tag; };\n");
        for (int i = 0; i < count; i++) {
            if (i % HIERARCHY_SIZE == 0) {
                hierarchy.clear();
                source.append('\n');
            }
            source.append(CSyntax.underPack(chance(8) ? 1L << random.nextInt(4) : CType.NATURAL, next()))
                    .append('\n');
        }
        return source.toString();
    }

    private String next() {
        String name = "K" + names++;
        List<Made> bases = new ArrayList<>(hierarchy);
        Collections.shuffle(bases, random);
        bases = bases.subList(0, Math.min(bases.size(), pick(List.of(0, 1, 1, 1, 2, 2, 3))));
        boolean mostlyVirtual = chance(25);
        String clause = bases.stream()
                .map(base -> "public " + (chance(mostlyVirtual ? 80 : 8) ? "virtual " : "") + base.name())
                .collect(joining(", "));

        List<String> body = new ArrayList<>();
        Set<String> functions = new TreeSet<>();
        Set<String> declared = new TreeSet<>();
        // A function that comes from two bases needs one last overrider.
        bases.forEach(base -> base.functions().stream()
                .filter(function -> !functions.add(function) || chance(25))
                .forEach(declared::add));
        if (chance(22)) {
            declared.add("f" + names++);
        }
        functions.addAll(declared);
        declared.forEach(function -> body.add("virtual void " + function + "();"));
        if (chance(35)) {
            body.add(pick(SPECIAL_MEMBERS).replace("@", name));
        }
        for (int i = chance(35) ? 0 : 1 + random.nextInt(4); i > 0; i--) {
            body.add((chance(8) ? pick(List.of("private: ", "protected: ", "public: ")) : "") + member("m" + names++));
        }
        hierarchy.add(new Made(name, functions));
        return (chance(15) ? "class" : "struct")
                + (target.usesMicrosoftLayout() && chance(15) ? " __declspec(empty_bases)" : "")
                + CSyntax.attributes(chance(6), alignment(6))
                + " " + name + (clause.isEmpty() ? "" : " : " + clause) + " {\n"
                + body.stream().map(line -> line.indent(4)).collect(joining()) + "};";
    }

    private String member(String name) {
        String other = hierarchy.isEmpty() ? "" : pick(hierarchy).name();
        return switch (random.nextInt(other.isEmpty() ? 14 : 20)) {
            case 0, 1 -> pick(INTEGERS) + " " + name + " : " + (1 + random.nextInt(8)) + ";";
            case 2 -> chance(50) ? pick(INTEGERS) + " : " + random.nextInt(3) + ";" : "int &" + name + ";";
            case 3 -> pick(SCALARS) + " " + name + " = {};";
            case 4 -> "char " + name + "[" + (1 + random.nextInt(5)) + "];";
            case 5 -> "union { char " + name + "c; " + pick(SCALARS) + " " + name + "; };";
            // On 32-bit Windows virtual bases can leave a size that is no multiple of the alignment, and so no array.
            case 14, 15 ->
                other + " " + name
                        + (chance(20) && !(target.usesMicrosoftLayout() && target.pointerSize() == 4) ? "[2];" : ";");
            case 16, 17 -> "[[no_unique_address]] " + other + " " + name + ";";
            case 18 -> "Box<" + other + "> " + name + ";";
            case 19 -> chance(50) ? "int " + other + "::*" + name + ";" : "void (" + other + "::*" + name + ")();";
            default -> pick(SCALARS) + " " + name + CSyntax.attributes(chance(3), alignment(5)) + ";";
        };
    }

    private long alignment(int percent) {
        return chance(percent) ? 1L << random.nextInt(6) : CType.NATURAL;
    }

    private boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
