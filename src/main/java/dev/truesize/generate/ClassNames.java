package dev.truesize.generate;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import javax.lang.model.SourceVersion;

/**
 * Gives each generated class its name. Programs rely on these names, so neither the rules nor the lists below may change.
 *
 * <p>A class may still be named like one of the JDK's, such as {@code Error}. That hides nothing, because every generated
 * file imports each type that it uses, those of {@code java.lang} too.
 */
final class ClassNames {
    private static final List<String> NEVER_USED = List.of(
            Support.MEMBER.simpleName(),
            "String",
            "Object",
            "System",
            "Math",
            "Long",
            "Float",
            "Double",
            "Record",
            "Objects",
            "Locale",
            "BigInteger",
            "MemoryLayout",
            "MemorySegment",
            "ValueLayout",
            "GroupLayout",
            "StructLayout",
            "UnionLayout",
            "SegmentAllocator",
            "UnsupportedOperationException");
    private static final List<String> ONLY_FOR_RECORDS = List.of(
            "Arena",
            "FunctionDescriptor",
            "FunctionalInterface",
            "MethodHandle",
            "MethodType",
            "SymbolLookup",
            "Throwable",
            "Function");

    private final String packageName;

    /** Names must differ in more than letter case, which a Mac's file system ignores. */
    private final Set<String> takenIgnoringCase = new HashSet<>();

    ClassNames(String packageName) {
        this.packageName = packageName;
        NEVER_USED.forEach(this::take);
    }

    /** Returns true if the name was free. */
    boolean take(String simpleName) {
        return takenIgnoringCase.add(simpleName.toLowerCase(Locale.ROOT));
    }

    boolean isFree(String cName) {
        return !takenIgnoringCase.contains(camelCase(cName).toLowerCase(Locale.ROOT));
    }

    /** Takes the names that no class of functions, and no callback, may have. */
    void takeThoseOnlyForRecords() {
        ONLY_FOR_RECORDS.forEach(this::take);
    }

    /** The C name in camel case, with the suffix and then a number if that name is taken. */
    ClassName unique(String cName, String suffix) {
        String wanted = camelCase(cName);
        String name = wanted;
        for (int number = 1; !take(name); number++) {
            name = wanted + suffix + (number == 1 ? "" : number);
        }
        return ClassName.get(packageName, name);
    }

    /**
     * The expression for a record class's layout. Java has no way to name a class of the unnamed package where a field or
     * a nested class of the same name is in scope, so such a class is found by reflection.
     */
    static CodeBlock layoutOf(ClassName record, Set<String> namesInScope) {
        return namesInScope.contains(record.simpleName())
                ? CodeBlock.of("$T.layoutOf($S)", Support.MEMBER.beside(record), record.reflectionName())
                : CodeBlock.of("$T.LAYOUT", record);
    }

    private static String camelCase(String cName) {
        String camel = Arrays.stream(cName.replaceFirst("^(struct|union) ", "")
                        .replace("[0]", "")
                        .split("[^\\p{L}\\p{N}]+"))
                .filter(word -> !word.isEmpty())
                .map(word -> word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1))
                .collect(joining());
        return SourceVersion.isIdentifier(camel) ? camel : "Struct" + camel;
    }
}
