package dev.truesize.generate;

import com.palantir.javapoet.CodeBlock;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes a value that may differ between targets. */
final class PlatformChoice {
    static final String CONSTANT = "PLATFORM";

    private PlatformChoice() {}

    /** What a JVM can tell of its platform. */
    static String key(Target target) {
        return target.name().replace("mingw", "windows");
    }

    /** The value itself where all targets agree, and otherwise a switch whose default is the last. */
    static CodeBlock of(Map<Target, CodeBlock> values) {
        Map<CodeBlock, List<CodeBlock>> labels = new LinkedHashMap<>();
        values.forEach((target, value) ->
                labels.computeIfAbsent(value, _ -> new ArrayList<>()).add(CodeBlock.of("$S", key(target))));
        if (labels.size() == 1) {
            return labels.keySet().iterator().next();
        }
        CodeBlock.Builder code = CodeBlock.builder().add("switch ($L) {\n$>", CONSTANT);
        Iterator<Map.Entry<CodeBlock, List<CodeBlock>>> cases =
                labels.entrySet().iterator();
        while (cases.hasNext()) {
            Map.Entry<CodeBlock, List<CodeBlock>> next = cases.next();
            code.add(
                    cases.hasNext() ? "case $L -> $L;\n" : "default /* $L */ -> $L;\n",
                    CodeBlock.join(next.getValue(), ", "),
                    next.getKey());
        }
        return code.add("$<}").build();
    }
}
