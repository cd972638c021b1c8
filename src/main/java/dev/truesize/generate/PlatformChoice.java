package dev.truesize.generate;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Writes a value that may differ between targets. */
final class PlatformChoice {
    static final String CONSTANT = "PLATFORM";

    private PlatformChoice() {}

    /** What a JVM can tell of its platform. */
    static String key(Target target) {
        return target.name().replace("mingw", "windows").replace("android", "linux");
    }

    static String names(Collection<Target> targets) {
        return targets.stream().map(Target::name).collect(joining(", "));
    }

    /** A class without instances, which refuses to load on another platform. */
    static TypeSpec.Builder newClass(ClassName name, String cName, Collection<Target> targets) {
        return TypeSpec.classBuilder(name)
                .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
                .addField(field(name, cName, targets))
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PRIVATE)
                        .build());
    }

    static FieldSpec field(ClassName owner, String cName, Collection<Target> targets) {
        return FieldSpec.builder(String.class, CONSTANT, Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .initializer(
                        "$T.platform($S,$W$L)",
                        Support.MEMBER.beside(owner),
                        cName,
                        targets.stream()
                                .map(target -> CodeBlock.of("$S", key(target)))
                                .collect(CodeBlock.joining(",$W")))
                .build();
    }

    /** The value itself where all targets agree, and otherwise a switch whose default is the last. */
    static CodeBlock of(Map<Target, CodeBlock> values) {
        // A CodeBlock's own equals() misses what follows its last wrapping space, until a line break flushes that.
        Map<String, List<Target>> alike = new LinkedHashMap<>();
        values.forEach((target, value) -> alike.computeIfAbsent(
                        CodeBlock.of("$L\n", value).toString(), _ -> new ArrayList<>())
                .add(target));
        if (alike.size() == 1) {
            return values.values().iterator().next();
        }
        CodeBlock.Builder code = CodeBlock.builder().add("switch ($L) {\n$>", CONSTANT);
        for (Iterator<List<Target>> cases = alike.values().iterator(); cases.hasNext(); ) {
            List<Target> targets = cases.next();
            code.add(
                    cases.hasNext() ? "case $L -> $L;\n" : "default /* $L */ -> $L;\n",
                    targets.stream()
                            .map(target -> CodeBlock.of("$S", key(target)))
                            .collect(CodeBlock.joining(", ")),
                    values.get(targets.getFirst()));
        }
        return code.add("$<}").build();
    }
}
