package dev.truesize.witness.harness;

import dev.truesize.malloc.Allocators;
import dev.truesize.model.CSyntax;
import dev.truesize.witness.question.ObjCClassQuestion;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Writes the harness's {@code truesize_record}, which says what to measure. */
public final class HarnessMain {
    /** The files of {@code native/} that harnesses are built from. */
    public static final List<String> FILES =
            List.of("harness.h", "table.h", "main.c", "recording.c", "records.c", "heap.c", "objects.c", "library.c");

    private final Set<String> parts = new LinkedHashSet<>(List.of("main.c", "recording.c", "records.c", "heap.c"));

    private final StringBuilder declarations = new StringBuilder();
    private final StringBuilder calls = new StringBuilder();

    HarnessMain line(String text) {
        return call("truesize_line(\"%s\", " + CSyntax.literal(text) + ")");
    }

    public HarnessMain heap() {
        Allocators.FINGERPRINT.forEach(request -> call("truesize_report_block(" + request + ")"));
        return call("truesize_report_size_classes()");
    }

    /** The C files that the calls so far need. */
    public Set<String> parts() {
        return parts;
    }

    public boolean loadsLibrary() {
        return parts.contains("library.c");
    }

    public HarnessMain library(Path library) {
        parts.add("library.c");
        return call("truesize_use_library("
                + CSyntax.literal(library.toAbsolutePath().toString()) + ")");
    }

    public HarnessMain classes(List<ObjCClassQuestion> classes, long extraBytes) {
        parts.add("objects.c");
        classes.forEach(one -> line("declarations " + one.digest())
                .call("truesize_report_class(%s, %s)"
                        .formatted(CSyntax.literal(ObjCClassSource.runtimeName(one)), extraBytes)));
        return this;
    }

    public HarnessMain records(String digest, int number) {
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

    public String source() {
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
