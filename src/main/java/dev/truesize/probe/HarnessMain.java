package dev.truesize.probe;

import dev.truesize.malloc.Allocators;
import dev.truesize.model.CSyntax;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Writes the harness's {@code truesize_record}, which says what to measure. */
final class HarnessMain {
    /** The files of {@code native/} that harnesses are built from. */
    static final List<String> FILES =
            List.of("harness.h", "table.h", "main.c", "recording.c", "records.c", "heap.c", "objects.c", "library.c");

    private final Set<String> parts = new LinkedHashSet<>(List.of("main.c", "recording.c", "records.c", "heap.c"));

    private final StringBuilder declarations = new StringBuilder();
    private final StringBuilder calls = new StringBuilder();

    HarnessMain line(String text) {
        return call("truesize_line(\"%s\", " + CSyntax.literal(text) + ")");
    }

    HarnessMain heap() {
        Allocators.FINGERPRINT.forEach(request -> call("truesize_report_block(" + request + ")"));
        return call("truesize_report_size_classes()");
    }

    /** The C files that the calls so far need. */
    Set<String> parts() {
        return parts;
    }

    boolean loadsLibrary() {
        return parts.contains("library.c");
    }

    HarnessMain library(Path library) {
        parts.add("library.c");
        return call("truesize_use_library("
                + CSyntax.literal(library.toAbsolutePath().toString()) + ")");
    }

    HarnessMain classes(List<ClassQuestion> classes, long extraBytes) {
        parts.add("objects.c");
        classes.forEach(one -> line("declarations " + one.digest())
                .call("truesize_report_class(%s, %s)"
                        .formatted(CSyntax.literal(ClassSource.runtimeName(one)), extraBytes)));
        return this;
    }

    HarnessMain records(String digest, int number) {
        line("declarations " + digest);
        declarations.append("extern const char truesize_table_%s[], truesize_names_%1$s[];\n".formatted(number));
        return call("truesize_report_records(truesize_table_%s, truesize_names_%1$s)".formatted(number));
    }

    HarnessMain directive(String text) {
        calls.append(text).append('\n');
        return this;
    }

    private HarnessMain call(String expression) {
        calls.append("    ").append(expression).append(";\n");
        return this;
    }

    String source() {
        return """
                #include "harness.h"

                %s
                void truesize_record(void) {
                    truesize_begin();
                %s    truesize_end();
                }
                """.formatted(declarations, calls);
    }
}
