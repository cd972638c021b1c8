package dev.truesize.generate;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.CodeBlock;
import dev.truesize.model.CSyntax;
import dev.truesize.model.Signature;
import dev.truesize.target.Target;
import java.util.Collection;
import java.util.stream.Stream;

/** Puts C's text into comments. */
final class Javadoc {
    private Javadoc() {}

    /** C's text must not end a comment, nor start a Unicode escape. */
    static CodeBlock code(String text) {
        return CodeBlock.of(
                "{@code $L}",
                text.replace("*/", "* /")
                        .replace("\\", "/")
                        .replace("{...}", "...")
                        .replace('@', ' '));
    }

    static CodeBlock prototype(String name, Signature signature) {
        String parameters = Stream.concat(
                        signature.parameters().stream()
                                .map(parameter -> CSyntax.declare(parameter.typeName(), parameter.name())),
                        signature.variadic() ? Stream.of("...") : Stream.empty())
                .collect(joining(", ", "(", ")"));
        return code(CSyntax.declare(
                signature.result() == null ? "void" : signature.result().typeName(), name + parameters));
    }

    /** Ends the sentence about a declaration, with the targets that have it unless all do. */
    static CodeBlock sentence(CodeBlock declaration, Collection<Target> having, Collection<Target> all) {
        return CodeBlock.of(
                "$L$L.\n", declaration, having.size() == all.size() ? "" : ", only on " + PlatformChoice.names(having));
    }
}
