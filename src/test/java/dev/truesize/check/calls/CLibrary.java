package dev.truesize.check.calls;

import static java.util.stream.Collectors.joining;

import dev.truesize.check.calls.Call.Form;
import dev.truesize.check.calls.Call.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The C of some calls. Each function copies what it receives to {@code seen}, and takes what it gives from {@code given}. */
final class CLibrary {
    private CLibrary() {}

    static String header(List<Call> calls) {
        return "#include <stdbool.h>\n#include <stdint.h>\n"
                + calls.stream()
                        .map(call -> types(call) + prototype(call) + ";\n")
                        .collect(joining());
    }

    static String source(List<Call> calls) {
        return """
                #include "calls.h"
                #include <stdarg.h>
                #include <unistd.h>
                /* Static, as another library of this process may export the same names. */
                static double seen[4], given[4];
                double *const seen_at = seen, *const given_at = given;
                /* A wrong binding may pass anything for a pointer. */
                static bool readable(const void *address, int size) {
                    int ends[2];
                    if (pipe(ends)) return false;
                    bool copied = write(ends[1], address, size) == size;
                    close(ends[0]);
                    close(ends[1]);
                    return copied;
                }
                """
                + calls.stream()
                        .map(call -> prototype(call) + " { " + body(call) + " }\n")
                        .collect(joining());
    }

    private static String types(Call call) {
        if (call.c().form().isStruct()) {
            return "struct s%s { %s};\n"
                    .formatted(
                            call.number(),
                            each(
                                    call.c().members().size(),
                                    i -> call.c().members().get(i).spelling + " m" + i + "; "));
        }
        return switch (call.role()) {
            case CALLBACK_ARGUMENT -> "typedef void (*callback%s)(%s);\n".formatted(call.number(), type(call));
            case CALLBACK_RESULT -> "typedef %s (*callback%s)(void);\n".formatted(type(call), call.number());
            default -> "";
        };
    }

    private static String type(Call call) {
        return (call.c().form().isStruct()
                        ? "struct s" + call.number()
                        : call.c().first().spelling)
                + (call.c().form().isPointer() ? " *" : "");
    }

    private static String prototype(Call call) {
        List<String> parameters = new ArrayList<>();
        call.fillers().forEach(filler -> parameters.add(filler.spelling + " a" + parameters.size()));
        parameters.addAll(
                switch (call.role()) {
                    case ARGUMENT -> List.of(type(call) + " x");
                    case RESULT -> List.<String>of();
                    case CALLBACK_ARGUMENT, CALLBACK_RESULT -> List.of("callback" + call.number() + " back");
                    case VARIADIC, VARIADIC_AS_FIXED -> List.of("...");
                });
        return "%s %s(%s)"
                .formatted(
                        call.role() == Role.RESULT ? type(call) : "void", call.name(), String.join(", ", parameters));
    }

    private static String body(Call call) {
        return switch (call.role()) {
            case ARGUMENT -> copy(call);
            case RESULT -> "return (%s){%s};".formatted(type(call), each(call.count(), i -> "given[" + i + "],"));
            case CALLBACK_ARGUMENT -> "back(given[0]);";
            case CALLBACK_RESULT -> "seen[0] = back();";
            case VARIADIC, VARIADIC_AS_FIXED ->
                "va_list rest; va_start(rest, a%s); seen[0] = va_arg(rest, %s); va_end(rest);"
                        .formatted(call.fillers().size() - 1, type(call));
        };
    }

    private static String copy(Call call) {
        Form form = call.c().form();
        String guard = form.isPointer()
                ? "if (!readable(x, sizeof *x * %s)) return; ".formatted(form == Form.ARRAY ? call.count() : 1)
                : "";
        return guard
                + each(
                        call.count(),
                        i -> "seen[" + i + "] = "
                                + switch (form) {
                                    case VALUE -> "x";
                                    case ARRAY -> "x[" + i + "]";
                                    case STRUCT -> "x.m" + i;
                                    case STRUCT_POINTER -> "x->m" + i;
                                }
                                + "; ");
    }

    static String each(int count, IntFunction<String> text) {
        return IntStream.range(0, count).mapToObj(text).collect(joining());
    }
}
