package dev.truesize.check.symbol;

import dev.truesize.binding.JavaClass;
import dev.truesize.binding.SourceName;
import dev.truesize.model.declared.Symbols;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Tells a constant that binds its namesake in C from one that only shares the name, as a parser's own {@code EOF} does.
 * The rest of its class has to show that the two belong together.
 */
public final class ConstantKinship {
    /** In a class with this many constants, a single name that C has too may be a coincidence. */
    private static final int MIN_FOR_CHANCE = 5;

    private final Set<String> classesWithBindings;

    /** A constant of a Java class, and the C constant of its name. */
    record Namesake(String source, Symbols.Constant inC, boolean agrees) {
        boolean isRenamed() {
            return !SourceName.member(source).equals(inC.name());
        }
    }

    public ConstantKinship(List<JavaClass> classes) {
        this.classesWithBindings = classes.stream()
                .filter(owner ->
                        !owner.keeping(member -> !member.use().isConstant()).isEmpty())
                .map(owner -> outermost(owner.name()))
                .collect(Collectors.toSet());
    }

    /** {@code inClass} are all that have namesakes among the {@code classSize} constants of its class. */
    boolean binds(Namesake one, List<Namesake> inClass, int classSize) {
        List<Namesake> others = inClass.stream()
                .filter(other -> !other.source().equals(one.source()))
                .toList();
        if (others.isEmpty() && classSize >= MIN_FOR_CHANCE) {
            return false;
        }
        // Where a class keeps the names that C has, one that only resembles a name in C may be another constant.
        if (one.isRenamed() && 2 * inClass.stream().filter(Namesake::isRenamed).count() < inClass.size()) {
            return false;
        }
        List<Namesake> neighbours = others.stream()
                .filter(other -> other.inC()
                        .location()
                        .file()
                        .equals(one.inC().location().file()))
                .toList();
        return !one.inC().isFromSystem()
                || classesWithBindings.contains(outermost(SourceName.owner(one.source())))
                || 2 * (neighbours.size() + 1) > classSize
                || neighbours.stream().anyMatch(Namesake::agrees)
                || others.stream().filter(Namesake::agrees).count() > 1;
    }

    private static String outermost(String className) {
        return className.replaceFirst("(?<=\\w)\\$.*", "");
    }
}
